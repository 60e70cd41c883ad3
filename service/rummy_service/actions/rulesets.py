"""The rulesets that a host can choose from."""

from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from rummy_game.rules import Ruleset
from rummy_game.rulesets import RULESETS
from rummy_game.terms import RulesetId
from rummy_service.actions.pages import Page, page_of


class RulesetSeats(Struct, frozen=True):
    minimum: int
    maximum: int
    default: int


class RulesetOption(Struct, frozen=True):
    type: Literal["integer", "boolean"]
    description: str
    default: int | bool
    minimum: int | UnsetType = UNSET
    maximum: int | UnsetType = UNSET


class RulesetView(Struct, frozen=True):
    id: RulesetId
    name: str
    revision: int
    summary: str
    """The rules in brief."""
    seats: RulesetSeats
    options: dict[str, RulesetOption]


def list_rulesets(cursor: int, limit: int) -> Page[RulesetView]:
    return page_of([_view(ruleset) for ruleset in RULESETS.values()], cursor, limit)


def _view(ruleset: Ruleset) -> RulesetView:
    return RulesetView(
        id=ruleset.id,
        name=ruleset.name,
        revision=ruleset.revision,
        summary=ruleset.summary,
        seats=RulesetSeats(ruleset.seats[0], ruleset.seats[-1], ruleset.settle_seats(None)),
        options=msgspec.convert(msgspec.to_builtins(ruleset.options), dict[str, RulesetOption]),
    )
