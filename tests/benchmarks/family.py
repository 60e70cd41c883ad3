"""200 bot games of each ruleset, and 200 over house rules at random, each exported and audited.

A game of books gets 200 at each seat count.
"""

from collections import Counter
from multiprocessing import Pool

import rummy_bots
from rummy_game.moves.building import BuildBooks
from rummy_game.rulesets import RULESETS
from tests.support.exports import export_of, report_on
from tests.support.tables import Table, playable_house_rules

MIXED = "house rules"


def played(name, seed, seats):
    if name == MIXED:
        name = list(RULESETS)[seed % len(RULESETS)]
        seats, options = playable_house_rules(name, seed)
    else:
        seats, options = seats or RULESETS[name].seats[seed % len(RULESETS[name].seats)], {}
    levels = (["medium", *rummy_bots.LEVELS] * seats)[:seats]
    table = Table(name, seats, seed=seed, bots=levels, options=options).play_out(rummy_bots.choose)
    report = report_on(export_of(table))
    endings = [each.reason for each in table.events("hand_ended")]
    return report.verdict if report.complete else "unfinished", endings


def tables():
    yield MIXED, None
    for name, ruleset in reversed(RULESETS.items()):
        builds = Table(name).view().rules.move(BuildBooks)
        yield from ((name, seats) for seats in (ruleset.seats if builds else [None]))


def run(_):
    with Pool() as pool:
        for name, seats in tables():
            games = pool.starmap(played, [(name, n, seats) for n in range(200)], 5)
            verdicts, endings = zip(*games, strict=True)
            hands = Counter(reason for each in endings for reason in each)
            label = f"{name} for {seats}" if seats else name
            yield label, f"{dict(Counter(verdicts))}; hands: {dict(hands)}"
