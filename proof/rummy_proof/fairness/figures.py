"""All that the reports need to know of one game."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rummy_proof.fairness.chance import Count
from rummy_proof.fairness.shapes import Shape

Measure: TypeAlias = Literal[Shape, "fitting_draws"]


class Luck(Struct, frozen=True, array_like=True):
    hands: int
    draws: int
    counts: dict[Measure, Count]


class Flow(NamedTuple):
    """Totals of one player's discards, as they suit another's hand. Flows add field by field."""

    hands: int = 0
    discards: int = 0
    fitted: int = 0
    taken: int = 0
    surplus: float = 0
    """How many more fitted than if each had been picked blindly from the thrower's cards."""
    squares: float = 0
    """The sum of each hand's squared surplus. Hands are nearly independent, and discards are
    not."""

    def less(self, *parts: "Flow") -> "Flow":
        return Flow._make(all_ - some for all_, some in zip(self, joined(parts), strict=True))


def joined(flows: Iterable[Flow]) -> Flow:
    return Flow(*map(sum, zip(*flows, strict=True)))


class Feeding(Struct, frozen=True, array_like=True):
    """The flow from one seat to another in one game."""

    giver: int
    taker: int
    flow: Flow
    top_hand: int
    """The hand with the greatest surplus."""
    top_surplus: float


class Figures(Struct, frozen=True, array_like=True):
    """One game's figures. They are stored as an array, so new fields go last, with a default."""

    ruleset: str
    players: tuple[str | None, ...]
    """The player in each seat, or None for a bot. `luck` is by seat too."""
    luck: tuple[Luck, ...]
    feeding: tuple[Feeding, ...]
