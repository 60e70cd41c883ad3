"""What each revision of each bot chooses, as a digest over positions that depend on no bot.

To freeze a new revision, or the bots in a new ruleset: python -m tests.support.bot_revisions
"""

from hashlib import sha256

import rummy_bots
from rummy_game import commands
from rummy_game.rulesets import REVISIONS
from tests.support.histories import FOLDER
from tests.support.revisions import spelled
from tests.support.rulesets import added_tables, registered
from tests.support.tables import Table

FILE = FOLDER / "bots.txt"
TABLING = commands.Play | commands.GoDown | commands.Arrange


def positions(ruleset):
    """Players who mostly table what they can, and are slow to knock."""
    moves = 80 if Table(ruleset.id).view().rules.declares else 300
    usual = [(seats, {}) for seats in sorted({ruleset.seats[0], ruleset.seats[-1]})]
    for seats, options in added_tables(ruleset) or usual:
        for seed in range(1 if ruleset.extends else 2):
            table = Table(ruleset.id, seats, seed=seed, options=options)
            while table.table.status == "playing" and len(table.outcomes) < moves:
                yield (view := table.view())
                legal, roll = (
                    view.legal(),
                    int.from_bytes(sha256(b"%d" % len(table.outcomes)).digest()),
                )
                keen = TABLING if roll % 7 else commands.Knock
                staying = [each for each in legal if each != commands.Drop() or not roll % 50]
                choices = [each for each in legal if isinstance(each, keen)] or staying
                table.play(choices[roll % len(choices)])


def digests():
    """An earlier revision is run only in the rulesets that it was frozen in."""
    found, kept = {}, frozen()
    for (name, revision), ruleset in REVISIONS.items():
        with registered(ruleset, newest=True):
            views = list(positions(ruleset))
            for level, revisions in rummy_bots.BOTS.items():
                for number, choose in revisions.items():
                    line = f"{level}/{number}:{name}/{revision}"
                    if line in kept or number == rummy_bots.REVISIONS[level]:
                        found[line] = sha256(spelled(list(map(choose, views)))).hexdigest()
    return found


def frozen():
    """Without revision 1 of the bots, which was replaced before any release named a revision."""
    lines = dict(line.split() for line in FILE.read_text().splitlines())
    return {name: digest for name, digest in lines.items() if "/1:" not in name}


if __name__ == "__main__":
    with FILE.open("a") as file:
        for name, digest in sorted(digests().items()):
            if name not in frozen():
                print(name, digest, file=file)
