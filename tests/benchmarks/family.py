"""200 bot games of each ruleset, at every seat count, each exported and audited."""

from collections import Counter

import rummy_bots
from rummy_game.rulesets import RULESETS
from tests.support.exports import export_of, report_on
from tests.support.tables import Table


def run(_):
    for ruleset in RULESETS.values():
        verdicts, endings = Counter(), Counter()
        for seed in range(200):
            seats = ruleset.seats[seed % len(ruleset.seats)]
            levels = (["medium", *rummy_bots.LEVELS] * seats)[:seats]
            table = Table(ruleset.id, seats, seed=seed, bots=levels).play_out(rummy_bots.choose)
            report = report_on(export_of(table))
            verdicts[report.verdict if report.complete else "unfinished"] += 1
            endings.update(each.reason for each in table.events("hand_ended"))
        yield ruleset.id, f"{dict(verdicts)}; hands: {dict(endings)}"
