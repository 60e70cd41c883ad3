"""How many games one caller may set, and have open."""

from rummy_events.projections.catalogue import open_games_of
from rummy_game.refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import APP_GAMES, NEW_GAMES, OPEN_GAMES, OPEN_GAMES_OF_AN_APP
from rummy_service.wiring import Parts


def check_may_set_a_table(parts: Parts, caller: Caller) -> None:
    check_room_for_a_game(parts, caller)
    parts.limiter.spend(APP_GAMES if caller.app else NEW_GAMES, caller)


def check_room_for_a_game(parts: Parts, caller: Caller) -> None:
    most, sizes = OPEN_GAMES_OF_AN_APP if caller.app else OPEN_GAMES, parts.ledger.catalogue.sizes
    if parts.limiter.is_on and sum(sizes([open_games_of(caller.name)])) >= most:
        raise Refusal(
            "quota_reached",
            f"You have {most} open games. Finish, resign, leave or cancel one first.",
        )
