"""The pure rules of a Swiss tournament of 1,000 entries and 30 rounds."""

from statistics import median

from rummy_tournament.evolve import begin, evolve
from rummy_tournament.rounds import start_round
from rummy_tournament.standings import standings
from tests.benchmarks._tools import ms, timed
from tests.support.tournaments import NOW, swiss_rounds

FIELDS = [(1000, 2, 0), (999, 2, 0.1), (999, 2, 1), (1000, 4, 0.05), (1000, 8, 0.05)]
"""Entries, seats, and the share of games that are tied. All ties is the slowest case known."""


def fold(batches):
    state = begin("t0123456789abcdef", batches[0][0])
    for batch in batches[1:]:
        for event in batch:
            state = evolve(state, event, NOW)


def repeats_in_the_last_round(state):
    def pairs(rounds):
        tables = (table.entries for each in rounds for table in each.tables)
        return {(x, y) for entries in tables for x in entries for y in entries if x < y}

    return len(pairs(state.rounds[:-1]) & pairs(state.rounds[-1:]))


def run(_):
    for count, seats, ties in FIELDS:
        label, seconds = f"{count} entries, {seats} seats, {ties:.0%} ties", []
        for each in swiss_rounds(count, seats, 30, ties=ties):
            if each.state.status != "finished":
                seconds.append(timed(start_round, each.state, None, {})[0])
        yield (
            f"{label}: pairing a round and setting its games",
            f"median {ms(median(seconds))}, worst {ms(max(seconds))}, round 30 {ms(seconds[-1])}",
        )
        yield f"{label}: repeated meetings in round 30", repeats_in_the_last_round(each.state)
        yield f"{label}: standings", ms(median(timed(standings, each.state)[0] for _ in range(9)))
        yield f"{label}: folding every event", ms(timed(fold, each.batches)[0])
