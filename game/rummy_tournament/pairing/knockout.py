"""Knockout. Each round is paired afresh by seed, so the best that are left are kept apart."""

from rummy_tournament.pairing.field import Pairing, count_tables, remaining
from rummy_tournament.state import Tournament


def pair(state: Tournament) -> Pairing:
    entries, sides = remaining(state), len(state.terms.game.sides)
    byes = _count_byes(len(entries), is_first_round=not state.rounds) if sides == 2 else 0
    tables: list[list[int]] = [[] for _ in range(count_tables(len(entries) - byes, sides))]
    there_and_back = tables + tables[::-1]
    for position, entry in enumerate(entries[byes:]):
        there_and_back[position % len(there_and_back)].append(entry)
    return Pairing(tuple(map(tuple, tables)), tuple(entries[:byes]))


def _count_byes(entries: int, *, is_first_round: bool) -> int:
    """The first round leaves a power of two. A later one has a bye only if its field is odd."""
    return (1 << (entries - 1).bit_length()) - entries if is_first_round else entries % 2
