"""What every format starts from, and what it gives back."""

from typing import NamedTuple

from rummy_tournament.events import Entries
from rummy_tournament.state import Tournament


class Pairing(NamedTuple):
    tables: tuple[Entries, ...]
    byes: Entries


def remaining(state: Tournament) -> list[int]:
    """The entries that may play in the next round, the best seed first."""
    is_cut = state.terms.format == "knockout" and state.rounds
    still_in = set(state.rounds[-1].going_on if is_cut else state.seeds)
    return [x for x in state.seeds if x in still_in and not state.entries[x].withdrawal]


def count_tables(entries: int, sides: int) -> int:
    """The fewest that seat everyone. With three sides or more, each gets at least two entries."""
    return -(-entries // sides)
