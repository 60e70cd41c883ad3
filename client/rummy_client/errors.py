"""What the client raises. Only `CheckFailed` accuses the server."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rummy_client.checks.findings import Finding
from rummy_client.text import plain


class ClientError(Exception):
    """The base of the client's errors. Its message is safe to print, whatever the server sent."""

    def __init__(self, message: str) -> None:
        super().__init__(plain(message[:2000]))


class Refused(ClientError):
    """The server said no. Branch on `code`."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        self.status, self.code, self.detail = status, plain(code[:64]), plain(detail[:1000])
        super().__init__(f"{self.code}: {self.detail}")


class SignedOut(Refused):
    """The server does not accept the token. That proves nothing, and the folder is kept."""

    def __init__(self) -> None:
        super().__init__(
            401,
            "unauthorized",
            "Signed out: the server does not accept this token. Nothing on this device is lost. "
            "Sign in again with a new token or a recovery code.",
        )


class BadCode(ClientError):
    """A recovery code is mistyped, or the server does not know it. Nothing changed."""


class OtherDeviceNeeded(ClientError):
    """Only the device that sat down can do this: it has the seat's entropy, or its key."""


class Unreachable(ClientError):
    """The retries ran out. A write may or may not have been stored. The game can be resumed."""


class BadReply(ClientError):
    """A reply breaks the API's specification. At a table, this becomes a `CheckFailed`."""


class IllegalCommand(ClientError):
    """The rules do not allow the command. Nothing changed, and another may be sent."""


class TooNew(ClientError):
    """A game or tournament that only a later release of this client can check."""

    def __init__(self, cause: str, what: str = "game") -> None:
        super().__init__(f"This {what} needs a newer client: {cause}.")


class NotProvable(ClientError):
    """The table says openly that its deals cannot be proved fair. No seat was taken."""


class KeyChanged(ClientError):
    """The server signs with `key`, which is not trusted, and which it does not even list."""

    def __init__(self, key: str) -> None:
        self.key = key
        super().__init__(
            f"The server now signs with {key}, which is not among the keys that it lists. It may "
            "be an impostor. Ask the operator, then call Client.trust with it."
        )


class GameInUse(ClientError):
    """Another process, or another `Seat` in this one, is playing that game from this folder."""


class Unseated(ClientError):
    """The seat was freed before the table filled. Nothing was revealed, so one may sit again."""

    def __init__(self, game_id: str) -> None:
        super().__init__(f"The player's seat in game {game_id} has been freed.")


class TableChanged(ClientError):
    """The record has `changes` by the host that were not made from this folder. The host may have
    made them elsewhere, or the server may have. Nothing was revealed."""

    def __init__(self, changes: Sequence[str]) -> None:
        self.changes = list(map(plain, changes))
        super().__init__(
            f"This client did not make these changes to the table: {' '.join(changes)} If you "
            "agree to them, call Seat.accept_changes. Otherwise leave."
        )


class TablesCancelled(ClientError):
    """`match` gave up, since the server may be cancelling tables until it likes a deal."""

    def __init__(self, games: Sequence[str]) -> None:
        self.games = list(games)
        super().__init__(
            "These tables were each cancelled after you had added to the shuffle: "
            f"{', '.join(games)}. Each counts for an hour, or until you are dealt a game."
        )


class CheckFailed(ClientError):
    """What the server showed does not hold up. The client makes no more moves in that game."""

    def __init__(
        self, findings: Sequence[Finding], folder: Path, dispute: Callable[[str | None], Any]
    ) -> None:
        self.findings, self.folder, self._dispute = list(findings), folder, dispute
        super().__init__(f"{' '.join(map(str, findings[:3]))} The evidence is in {folder}.")

    def dispute(self, claim: str | None = None) -> Any:
        """Send the operator the findings, the receipts and what was kept. Returns the dispute."""
        return self._dispute(claim)
