"""The choices that a host makes when creating a game."""

from collections.abc import Mapping
from typing import Any, Final, TypeAlias

from msgspec import Struct

from rummy_game.shuffle import MAX_HANDS
from rummy_refusals import invalid

Chosen: TypeAlias = Mapping[str, Any]
"""A value for each of a ruleset's options, which that option has checked."""


class Number(Struct, frozen=True, tag="integer"):
    description: str
    default: int | None
    minimum: int
    maximum: int
    unit: str = "points"
    if_null: str | None = None
    """What it means to give no number, where one may."""

    def check(self, name: str, value: object) -> int | None:
        if value is None and self.if_null:
            return None
        if type(value) is not int or not self.minimum <= value <= self.maximum:
            allowed = f"from {self.minimum} to {self.maximum}{', or null' if self.if_null else ''}"
            raise invalid(f"options.{name}", f"Must be a whole number {allowed}.")
        return value


class Switch(Struct, frozen=True, tag="boolean"):
    description: str
    default: bool

    def check(self, name: str, value: object) -> bool:
        if not isinstance(value, bool):
            raise invalid(f"options.{name}", "Must be true or false.")
        return value


Option: TypeAlias = Number | Switch

LONGEST_WAIT: Final = 7 * 24 * 60 * 60
"""The longest time, in seconds, that a table may allow for one move."""

ROUND_THE_CORNER: Final = Switch("A run may go on past the ace, as in Q-K-A-2.", default=False)

ASK_PARTNER: Final = Switch(
    "A player must ask their partner before going out. Only with partners.", default=False
)

REJOINS: Final = Number(
    "How often a player who would be out stays in, at the highest total of those left.",
    default=0,
    minimum=0,
    maximum=10,
    unit="times",
)


def hands(default: int | None, most: int = MAX_HANDS) -> Number:
    if_null = "No limit" if most == MAX_HANDS else f"All {most}"
    return Number("The game ends after this many hands.", default, 1, most, "hands", if_null)


def target(
    default: int | None, description: str = "The game ends when a score reaches this."
) -> Number:
    return Number(description, default, 1, 100_000, "points", "No target")


def eliminating_target(default: int) -> Number:
    return target(default, "A player whose total reaches this is out of the game.")


def jokers(most: int) -> Number:
    said = "Jokers to add, two for each pack at most. They are wild, and worth 15."
    return Number(said, 0, 0, most, "jokers")


def points(description: str, default: int, most: int = 1000) -> Number:
    return Number(description, default, 0, most)
