"""What can be wrong with a stored game."""

from redis import RedisError

from rummy_proof.chain.fold import RecordedGame
from rummy_refusals import Refusal


class NoSuchGame(Refusal):
    """The game does not exist, or is private. A stranger must not be able to tell which."""

    def __init__(self) -> None:
        super().__init__("not_found", "There is no such game, or it is private.")


class ArchiveUnavailable(RedisError):
    """The archive cannot be used now. Callers treat this like any other failure of the store."""


class QueryFailed(RedisError):
    """The archive is up, and rejected a statement: a bug, or tables that were changed by hand.

    It is a `RedisError` so that background loops carry on after it.
    """


class DamagedGame(Exception):
    """A stream is not as the server wrote it. The message never quotes it, since it holds cards."""

    def __init__(self, game: str, seq: int, fault: str) -> None:
        super().__init__(f"The stored record of game {game} is damaged: event {seq} {fault}.")
        self.seq = seq
        self.intact: RecordedGame | None = None
        """The game up to the damage, where known. It tells who may dispute it."""
