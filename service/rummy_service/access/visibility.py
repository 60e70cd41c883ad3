"""Who may see which games. To anybody else, a private game does not exist."""

from rummy_events.games.metadata import GameMetadata
from rummy_events.store.errors import NotFound
from rummy_proof.chain.fold import RecordedGame
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller, same_secret


def is_member(caller: Caller, game: RecordedGame) -> bool:
    table = game.table
    return caller.name == table.setup.host or table.seat_of(caller.player) is not None


def may_see(caller: Caller, game: RecordedGame) -> bool:
    table = game.table
    return (
        table.setup.visibility == "public"
        or caller.is_operator
        or is_member(caller, game)
        or any(caller.name == seat.reserved_for for seat in table.seats)
    )


def admit(
    caller: Caller, game: RecordedGame, metadata: GameMetadata, invite: str | None = None
) -> None:
    """Check that the caller may act on a game.

    A share only allows watching, so its holder gets `forbidden`. Other outsiders get `not_found`.
    """
    if not (may_see(caller, game) or _opens(invite, game)):
        if _is_shared(caller, game, metadata):
            raise Refusal("forbidden", "A share lets you watch this game, and nothing more.")
        raise NotFound("game")


def admit_to_watch(caller: Caller, game: RecordedGame, metadata: GameMetadata) -> None:
    """Check that the caller may watch a game. An invite allows that only until the game starts."""
    if may_see(caller, game) or _is_shared(caller, game, metadata):
        return
    if not _opens(caller.invite, game):
        raise NotFound("game")
    if game.table.hand:
        raise Refusal("game_full", "Every seat is taken, and the game has started without you.")


def _opens(invite: str | None, game: RecordedGame) -> bool:
    return bool(invite and same_secret(invite.strip(), game.state.hidden.invite))


def _is_shared(caller: Caller, game: RecordedGame, metadata: GameMetadata) -> bool:
    """A share is valid only while its maker is the game's host or has a seat in it."""
    share = metadata.share(game.id, caller.share) if caller.share else None
    return share is not None and is_member(Caller(share.by), game)
