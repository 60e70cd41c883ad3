"""200 bot games of each ruleset, and 200 over house rules at random, each exported and audited.

A game of books gets 200 at each seat count, and so does each option that a later revision adds.
In the environment, `RULESETS="conquian gin"` plays only those, `ADDED=1` leaves out the seats and
options of a revision that a later one extends, and `GAMES` replaces the 200.
"""

import os
from collections import Counter
from multiprocessing import Pool

import rummy_bots
from rummy_game.moves.building import BuildBooks
from rummy_game.rulesets import RULESETS
from tests.benchmarks._tools import chosen_rulesets
from tests.support.exports import export_of, report_on
from tests.support.rulesets import added_tables
from tests.support.tables import Table, playable_house_rules

MIXED = "house rules"


def played(name, seed, seats, options):
    if name == MIXED:
        name = list(RULESETS)[seed % len(RULESETS)]
        seats, options = playable_house_rules(name, seed)
    else:
        seats = seats or RULESETS[name].seats[seed % len(RULESETS[name].seats)]
    levels = (["medium", *rummy_bots.LEVELS] * seats)[:seats]
    table = Table(name, seats, seed=seed, bots=levels, options=options).play_out(rummy_bots.choose)
    report = report_on(export_of(table))
    endings = [each.reason for each in table.events("hand_ended")]
    endings += ["with a rejoin" for each in table.events("hand_ended") if each.rejoined]
    endings += ["with Big Gin" for _ in table.events("big_gin_shown")]
    return report.verdict if report.complete else "unfinished", endings


def tables():
    if not (os.environ.get("RULESETS") or os.environ.get("ADDED")):
        yield MIXED, None, {}
    for ruleset in reversed(chosen_rulesets()):
        if not (ruleset.extends and os.environ.get("ADDED")):
            builds = Table(ruleset.id).view().rules.move(BuildBooks)
            counts = (ruleset.extends or ruleset).seats if builds else [None]
            yield from ((ruleset.id, seats, {}) for seats in counts)
        for seats, options in added_tables(ruleset):
            # With a bonus below gin's, no bot would choose Big Gin.
            yield ruleset.id, seats, {x: 31 if "bonus" in x else options[x] for x in options}


def run(_):
    seeds = range(int(os.environ.get("GAMES", "200")))
    with Pool() as pool:
        for name, seats, options in tables():
            games = pool.starmap(played, [(name, n, seats, options) for n in seeds], 5)
            verdicts, endings = zip(*games, strict=True)
            hands = Counter(reason for each in endings for reason in each)
            label = (f"{name} for {seats}" if seats else name) + "".join(f", {x}" for x in options)
            yield label, f"{dict(Counter(verdicts))}; hands: {dict(hands)}"
