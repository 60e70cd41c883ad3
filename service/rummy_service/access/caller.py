"""Who may see which games."""

import hmac
import select
from dataclasses import dataclass, field
from socket import socket

from rummy_events.chain.fold import Game
from rummy_events.store.errors import NoSuchGame


@dataclass(frozen=True)
class Caller:
    player: str | None = None
    is_operator: bool = False
    credential: str = field(default="", repr=False)
    """The digest of the player's token, for checking later that it is still theirs."""

    @property
    def name(self) -> str:
        """Empty for a caller with no token."""
        return self.player or ("operator" if self.is_operator else "")

    def may_see(self, game: Game) -> bool:
        table = game.table
        return (
            table.setup.visibility == "public"
            or self.is_operator
            or self.player == table.setup.host
            or table.seat_of(self.player) is not None
        )

    def admit(self, game: Game, invite: str | None = None) -> None:
        if not (self.may_see(game) or (invite and same(invite.strip(), game.state.hidden.invite))):
            raise NoSuchGame


@dataclass(frozen=True)
class Viewer:
    """A caller who only looks. For them an invite opens a private game until it starts."""

    caller: Caller
    address: str
    invite: str | None = field(repr=False)
    connection: socket | None

    @property
    def name(self) -> str:
        return self.caller.name or self.address

    @property
    def has_hung_up(self) -> bool:
        """A waiting client sends nothing, so a readable connection is a closed one."""
        if self.connection is None:
            return False
        ready = select.poll()
        ready.register(self.connection, select.POLLIN)
        return bool(ready.poll(0))

    def admit(self, game: Game) -> None:
        self.caller.admit(game, None if game.table.hand else self.invite)


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
