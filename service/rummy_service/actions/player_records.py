"""How many games a player has played, won and resigned."""

from typing import ClassVar, Final

from msgspec import Struct

from rummy_events.projections.catalogue import shelf
from rummy_game.rulesets import RULESETS
from rummy_game.terms import RulesetId
from rummy_service.access.caller import Caller
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.players import check_exists
from rummy_service.wiring import Parts

_COUNTS: Final = ("played", "won", "resigned")


class RecordLine(Struct, frozen=True):
    ruleset: RulesetId
    played: int
    won: int
    """Shared wins count."""
    resigned: int

    example: ClassVar = {"ruleset": next(iter(RULESETS)), "played": 12, "won": 4, "resigned": 1}


def get_record(
    parts: Parts, caller: Caller, player: str, cursor: int, limit: int
) -> Page[RecordLine]:
    player = caller.as_player() if player == "me" else player
    check_exists(parts, player)
    shelves = (shelf(player, count, ruleset) for ruleset in RULESETS for count in _COUNTS)
    sizes = iter(parts.ledger.catalogue.sizes(shelves))
    lines = [RecordLine(each, **{count: next(sizes) for count in _COUNTS}) for each in RULESETS]
    return page_of(lines, cursor, limit)
