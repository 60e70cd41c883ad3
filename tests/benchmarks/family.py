"""200 bot games of each ruleset, and 200 over house rules at random, each exported and audited."""

from collections import Counter
from multiprocessing import Pool

import rummy_bots
from rummy_game.rulesets import RULESETS
from tests.support.exports import export_of, report_on
from tests.support.tables import Table, playable_house_rules

MIXED = "house rules"


def played(name, seed):
    if name == MIXED:
        name = list(RULESETS)[seed % len(RULESETS)]
        seats, options = playable_house_rules(name, seed)
    else:
        seats, options = RULESETS[name].seats[seed % len(RULESETS[name].seats)], {}
    levels = (["medium", *rummy_bots.LEVELS] * seats)[:seats]
    table = Table(name, seats, seed=seed, bots=levels, options=options).play_out(rummy_bots.choose)
    report = report_on(export_of(table))
    endings = [each.reason for each in table.events("hand_ended")]
    return report.verdict if report.complete else "unfinished", endings


def run(_):
    with Pool() as pool:
        for name in (MIXED, *reversed(RULESETS)):
            verdicts, endings = zip(
                *pool.starmap(played, [(name, n) for n in range(200)], 5), strict=True
            )
            hands = Counter(reason for each in endings for reason in each)
            yield name, f"{dict(Counter(verdicts))}; hands: {dict(hands)}"
