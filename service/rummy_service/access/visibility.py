"""Who may see which games. To anybody else, a private game does not exist."""

from rummy_events.chain.fold import Game
from rummy_events.store.errors import NoSuchGame
from rummy_service.access.caller import Caller, same_secret


def may_see(caller: Caller, game: Game) -> bool:
    table = game.table
    return (
        table.setup.visibility == "public"
        or caller.is_operator
        or caller.player == table.setup.host
        or table.seat_of(caller.player) is not None
    )


def admit(caller: Caller, game: Game, invite: str | None = None) -> None:
    if may_see(caller, game):
        return
    if not (invite and same_secret(invite.strip(), game.state.hidden.invite)):
        raise NoSuchGame


def admit_to_watch(caller: Caller, game: Game) -> None:
    """For a caller who only looks, an invite opens a private game until it starts."""
    admit(caller, game, None if game.table.hand else caller.invite)
