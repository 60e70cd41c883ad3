"""The standings, with every tie-break. All the arithmetic is exact."""

from fractions import Fraction
from typing import NamedTuple

from rummy_tournament.state import Tournament


class Standing(NamedTuple):
    entry: int
    players: tuple[str, ...]
    rank: int
    points: Fraction
    opponents: Fraction
    forfeits: int
    margin: int
    reached: int | None
    """In `knockout`, the round that the entry has reached. The champion's is one past the last."""


def standings(state: Tournament) -> list[Standing]:
    """The best first. Entries that share a rank are in the order of their seeds."""
    parts, count = state.terms.parts, len(state.entries)
    points, forfeits, margins = [0] * count, [0] * count, [0] * count
    for round in state.rounds:
        for entry in round.byes:
            points[entry] += parts
        for table in round.tables:
            for score in table.scores:
                entry = score.entry
                points[entry] += score.points
                margins[entry] += score.margin
                if score.forfeited:
                    forfeits[entry] += 1
    opponents, reached = _opponents(state, points), _reached(state)
    merits = {
        x: (reached.get(x, 0), points[x], opponents[x], -forfeits[x], margins[x])
        for x in state.seeds or state.entered
    }
    ranks: dict[tuple[int, ...], int] = {}
    return [
        Standing(
            entry,
            state.entries[entry].players,
            ranks.setdefault(merits[entry], position),
            Fraction(points[entry], parts),
            Fraction(opponents[entry], parts * parts),
            forfeits[entry],
            margins[entry],
            reached.get(entry),
        )
        for position, entry in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1)
    ]


def champion(state: Tournament) -> int | None:
    """In `knockout` it is the one entry left. Otherwise it is the one that is first alone."""
    if state.status != "finished":
        return None
    if state.terms.format == "knockout":
        best = [entry for entry, round in _reached(state).items() if round > state.round]
    else:
        best = [each.entry for each in standings(state) if each.rank == 1]
    return best[0] if len(best) == 1 else None


def _opponents(state: Tournament, points: list[int]) -> list[int]:
    """In parts of a part, because the mean of several entries' points need not be a whole part."""
    parts, totals = state.terms.parts, [0] * len(points)
    for round in state.rounds:
        for entry in round.byes:
            totals[entry] += points[entry] * parts
        for table in round.tables:
            everyone, weight = 0, parts // (len(table.entries) - 1)
            for entry in table.entries:
                everyone += points[entry]
            for score in table.scores:
                entry = score.entry
                if score.is_unplayed_win:
                    totals[entry] += points[entry] * parts
                else:
                    totals[entry] += (everyone - points[entry]) * weight
    return totals


def _reached(state: Tournament) -> dict[int, int]:
    if state.terms.format != "knockout" or not state.rounds:
        return {}
    reached: dict[int, int] = {}
    for number, round in enumerate(state.rounds, 1):
        for entries in (round.byes, *(table.entries for table in round.tables)):
            reached.update(dict.fromkeys(entries, number))
    going_on = (x for x in state.rounds[-1].going_on if not state.entries[x].has_left)
    return reached | dict.fromkeys(going_on, state.round + 1)
