"""Applying the limits to the caller of the present request."""

from flask import request

from rummy_events.projections.catalogue import open_games_of
from rummy_game.refusals import Refusal
from rummy_service.access import limits
from rummy_service.access.limits import Limit, TooFast
from rummy_service.http import auth
from rummy_service.wiring import parts


def throttle() -> None:
    """A wrong token counts against its address, so guessing is throttled as well."""
    if request.path.startswith("/v1/") and request.method != "OPTIONS":
        parts().limiter.count_request(_name())


def spend(limit: Limit, cost: int = 1) -> None:
    if not auth.caller().is_operator:
        parts().limiter.count(limit, _name(), cost)


def check_may_create_player() -> None:
    if parts().settings.closed_signup:
        if not auth.caller().is_operator:
            raise Refusal("forbidden", "On this server only the operator creates players.")
    elif not ((who := auth.identify()) and who.is_operator):
        try:
            parts().limiter.count(limits.NEW_PLAYERS, auth.address())
        except TooFast as full:
            raise Refusal("quota_reached", full.detail) from None


def check_room_for_a_game(player: str) -> None:
    sizes = parts().ledger.catalogue.sizes
    if parts().limiter.is_on and sum(sizes([open_games_of(player)])) >= limits.OPEN_GAMES:
        raise Refusal(
            "quota_reached",
            f"You have {limits.OPEN_GAMES} open games. Finish, resign, leave or cancel one first.",
        )


def _name() -> str:
    who = auth.identify()
    return (who and who.name) or auth.address()
