"""The rulesets that a host can choose from."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from rummy_game.events import Options
from rummy_game.rules import Ruleset
from rummy_game.rules.options import Option, Switch
from rummy_game.rulesets import RULESETS
from rummy_game.schema_types import RulesetId
from rummy_service.actions.pages import Page, page_of


class RulesetSeats(Struct, frozen=True):
    minimum: int
    maximum: int
    default: int
    allowed: list[int]
    """The allowed numbers of seats. Some between `minimum` and `maximum` may be missing."""
    partners: list[int]
    """The numbers of seats at which alternate seats play as partners."""


class RulesetOption(Struct, frozen=True):
    type: Literal["integer", "boolean"]
    label: str
    """A short name for a form."""
    description: str
    """In a player's words."""
    default: int | bool | None
    minimum: int | UnsetType = UNSET
    maximum: int | UnsetType = UNSET
    unit: str | UnsetType = UNSET
    """What a number counts, in the plural: `points`, `hands`, `seconds`."""
    if_null: str | UnsetType = UNSET
    """What null means, such as `No limit`. Present only if the option may be null."""


class Preset(Struct, frozen=True):
    """A well-known way to play."""

    name: str
    options: Options
    """Send these when you create the game."""


class RulesetView(Struct, frozen=True):
    id: RulesetId
    name: str
    revision: int
    """That of a game with the default seats and options."""
    summary: str
    """The rules in brief."""
    seats: RulesetSeats
    options: dict[str, RulesetOption]
    """The options that every game of this ruleset states."""
    more_options: dict[str, RulesetOption]
    """Options that a later revision adds. They are sent in `options` like the others. A game states
    them only if it needs that revision, which older clients cannot check."""
    presets: list[Preset]


def list_rulesets(cursor: int, limit: int) -> Page[RulesetView]:
    return page_of([_view(ruleset) for ruleset in RULESETS.values()], cursor, limit)


def _view(ruleset: Ruleset) -> RulesetView:
    seats, usual = list(ruleset.seats), ruleset.settle_options({})
    partners = [count for count in seats if ruleset.rules(count, usual).has_partners]
    oldest, _, stated = ruleset.settle(None, {})
    options = {name: _option(name, option) for name, option in ruleset.options.items()}
    return RulesetView(
        id=ruleset.id,
        name=ruleset.name,
        revision=oldest.revision,
        summary=ruleset.summary,
        seats=RulesetSeats(seats[0], seats[-1], ruleset.settle_seats(None), seats, partners),
        # Clients of 0.2.0 expect a game to state the default of each of `options`, and no others.
        options={name: option for name, option in options.items() if name in stated},
        more_options={name: option for name, option in options.items() if name not in stated},
        presets=[Preset(*each) for each in ruleset.presets.items()],
    )


def _option(name: str, option: Option) -> RulesetOption:
    told = name.replace("_", " ").capitalize(), option.description, option.default
    if isinstance(option, Switch):
        return RulesetOption("boolean", *told)
    bounds = option.minimum, option.maximum
    return RulesetOption("integer", *told, *bounds, option.unit, option.if_null or UNSET)
