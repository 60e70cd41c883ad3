"""The choices that a host makes when creating a game."""

from typing import Final, TypeAlias

from msgspec import Struct

from rummy_game.refusals import invalid
from rummy_game.shuffle import MAX_HANDS


class Number(Struct, frozen=True, tag="integer"):
    description: str
    default: int
    minimum: int
    maximum: int

    def check(self, name: str, value: object) -> int:
        if type(value) is not int or not self.minimum <= value <= self.maximum:
            raise invalid(
                f"options.{name}", f"Must be a whole number from {self.minimum} to {self.maximum}."
            )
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
"""In seconds, for any one answer."""

HANDS: Final = Number("How many hands are played.", 5, 1, MAX_HANDS)


def target(default: int, description: str = "The game ends when a score reaches this.") -> Number:
    return Number(description, default, 1, 100_000)
