"""How many games a player has played, won and resigned, and their ratings."""

from typing import ClassVar

from msgspec import Struct

from rummy_events.projections.totals import Total
from rummy_game.rulesets import RULESETS
from rummy_game.schema_types import RulesetId
from rummy_service.access.caller import Caller
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.players import check_exists
from rummy_service.actions.ratings import Rating
from rummy_service.wiring import Services


class RecordLine(Struct, frozen=True):
    ruleset: RulesetId
    played: int
    won: int
    """Shared wins count."""
    resigned: int
    rating: Rating | None
    """Null until their first rated game against a person."""

    example: ClassVar = {
        "ruleset": next(iter(RULESETS)),
        "played": 12,
        "won": 4,
        "resigned": 1,
        "rating": None,
    }


def get_record(
    services: Services, caller: Caller, player: str, cursor: int, limit: int
) -> Page[RecordLine]:
    player = caller.as_player() if player == "me" else player
    check_exists(services, player)
    record = services.game_index.record(player)
    ratings = {k: Rating.of(v) for k, v in services.ratings.of_player(player).items()}
    totals = {ruleset: record.get(ruleset, Total()) for ruleset in RULESETS}
    lines = [RecordLine(k, x.played, x.won, x.resigned, ratings.get(k)) for k, x in totals.items()]
    return page_of(lines, cursor, limit)
