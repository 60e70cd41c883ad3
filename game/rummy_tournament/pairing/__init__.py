"""Each round's tables, which follow from the tournament's record alone.

A tournament keeps the revision that it was created with, and an auditor pairs it again with that.
So a released revision never changes, not even in how it chooses between equally good pairings.
"""

from collections.abc import Callable, Mapping
from typing import Final

from rummy_tournament.events import Format
from rummy_tournament.pairing import knockout, round_robin, swiss
from rummy_tournament.pairing.field import Pairing, remaining
from rummy_tournament.state import Tournament

__all__ = ["REVISION", "REVISIONS", "last_round", "next_round", "remaining"]

REVISIONS: Final[Mapping[int, Mapping[Format, Callable[[Tournament], Pairing]]]] = {
    1: {"swiss": swiss.pair, "round_robin": round_robin.pair, "knockout": knockout.pair},
}
REVISION: Final = max(REVISIONS)
"""New tournaments use it."""


def next_round(state: Tournament) -> Pairing:
    return REVISIONS[state.terms.revision][state.terms.format](state)


def last_round(state: Tournament) -> int | None:
    """The number of rounds that a started tournament will have. A knockout's is not known."""
    if state.terms.format == "round_robin":
        return len(state.seeds) - 1 + len(state.seeds) % 2
    return state.terms.rounds
