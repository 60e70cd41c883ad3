"""How long `hard` takes over a decision, at the fewest and the most seats."""

from statistics import fmean

from rummy_bots import hard
from rummy_game.rulesets import RULESETS
from tests.benchmarks._tools import ms, percentile, timed
from tests.support.tables import Table


def run(_):
    for ruleset in RULESETS.values():
        seconds = []
        for seats in (ruleset.seats[0], ruleset.seats[-1]) * 2:
            table = Table(ruleset.id, seats, seed=len(seconds))
            while table.table.status == "playing":
                took, command = timed(hard.choose, table.view())
                table.play(command)
                seconds.append(took)
        yield ruleset.id, f"mean {ms(fmean(seconds))}, p99 {ms(percentile(seconds, 0.99))}"
