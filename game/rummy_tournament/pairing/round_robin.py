"""Round robin, by the circle method. The two best seeds meet in the last round."""

from rummy_tournament.pairing.field import Pairing
from rummy_tournament.state import Tournament


def pair(state: Tournament) -> Pairing:
    """A withdrawn entry keeps its tables, and forfeits them. It gets no bye."""
    first, *others = state.seeds
    ring: list[int | None] = [*others] if len(others) % 2 else [*others, None]
    turned = len(ring) - state.round
    circle = [first, *ring[turned:], *ring[:turned]]
    tables, byes = [], []
    for position in range(len(circle) // 2):
        entries = [x for x in (circle[position], circle[-1 - position]) if x is not None]
        if len(entries) == 2:
            tables.append(tuple(sorted(entries, key=state.seeds.index)))
        elif not state.entries[entries[0]].withdrawal:
            byes += entries
    return Pairing(tuple(tables), tuple(byes))
