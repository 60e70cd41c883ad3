"""Finding games, and a player's record."""

from itertools import islice
from typing import Any, Final, get_args

from flask import Blueprint, Response
from msgspec.structs import asdict

from rummy_events.projections.catalogue import EVERYONE, PUBLIC, Listing, public_games_of, shelf
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.views.tables import Names
from rummy_game.refusals import Refusal
from rummy_game.rulesets import RULESETS
from rummy_game.table import Status
from rummy_service.access.callers import Caller
from rummy_service.http import auth
from rummy_service.http.messages import listing, page_of, query
from rummy_service.http.schemas.queries import GAMES_PAGE, PAGE
from rummy_service.wiring import parts

routes = Blueprint("tables", __name__, url_prefix="/v1")

# Filters that no shelf answers are tried on this many games. A short page then has a `next`.
_MOST_TRIED: Final = 500
_RECORD: Final = ("played", "won", "resigned")


@routes.get("/games")
def list_games() -> Response:
    who = auth.caller()
    asked = query(GAMES_PAGE)
    player = auth.player() if asked["player"] == "me" else asked["player"]
    mover = auth.player() if asked["turn"] else None
    statuses = [asked["status"]] if asked["status"] else get_args(Status)
    shelves = [
        shelf(audience, status, ruleset)
        for audience in ([mover] if mover else _audiences(who, player))
        for status in statuses
        if status == "playing" or not mover
        for ruleset in ([asked["ruleset"]] if asked["ruleset"] else RULESETS)
    ]
    games = parts().ledger.catalogue.newest_first(shelves, asked["cursor"]) if shelves else iter(())
    page, place = [], None
    for game in islice(games, _MOST_TRIED):
        place = game.place
        fits = game.status in statuses and player in (None, *game.members)
        if fits and (not mover or _waits_on(game, mover)):
            page.append(game)
            if len(page) == asked["limit"]:
                break
    names = parts().players.names({seat.player for game in page for seat in game.seats})
    return listing([_shown(game, names) for game in page], next(games, None) and place)


@routes.get("/players/<player_id>/record")
def get_record(player_id: str) -> Response:
    auth.caller()
    page = query(PAGE)
    player = auth.player() if player_id == "me" else player_id
    if not parts().players.exists(player):
        raise Refusal("not_found", "There is no such player.")
    shelves = (shelf(player, line, ruleset) for ruleset in RULESETS for line in _RECORD)
    sizes = iter(parts().ledger.catalogue.sizes(shelves))
    lines = [{"ruleset": each, **{line: next(sizes) for line in _RECORD}} for each in RULESETS]
    return page_of(lines, **page)


def _audiences(who: Caller, player: str | None) -> list[str]:
    """Only shelves whose every game the caller may see, so that not even a cursor tells more."""
    if who.is_operator or (player and player == who.player):
        return [player or EVERYONE]
    public = public_games_of(player) if player else PUBLIC
    return [public, who.player] if who.player else [public]


def _waits_on(game: Listing, player: str) -> bool:
    try:
        table = parts().ledger.load(game.id).table
    except (DamagedGame, NoSuchGame):
        return False
    return any(
        table.seats[seat].player == player and not table.seats[seat].resigned
        for seat in table.now.to_act
    )


def _shown(game: Listing, names: Names) -> dict[str, Any]:
    shown = asdict(game)
    del shown["seq"]
    shown["free_seats"] = sum(not (seat.player or seat.bot) for seat in game.seats)
    shown["seats"] = [
        {"seat": number, "player": seat.player, "name": names.get(seat.player), "bot": seat.bot}
        for number, seat in enumerate(game.seats)
    ]
    shown["scores"] = [seat.score for seat in game.seats] if game.status == "finished" else None
    return shown
