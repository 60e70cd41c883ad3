"""What each released revision does, as a digest of games that depend on no bot.

To freeze a new revision: python -m tests.support.revisions
"""

import re
from hashlib import sha256
from pathlib import Path

import msgspec

from rummy_game import commands
from rummy_game.moves.going_down import MeetContract
from rummy_game.rules.contracts import find_melds
from rummy_game.rules.options import Switch
from rummy_game.rulesets import REVISIONS
from tests.support.rulesets import added_seats, registered, turned_on
from tests.support.tables import Table

FILE = Path(__file__).parents[1] / "histories" / "revisions.txt"
EAGER = commands.Play | commands.GoDown | commands.Knock | commands.Declare | commands.Arrange
FROZEN = dict(line.split() for line in FILE.read_text().splitlines())


def spelled(listed):
    """Without `offer`, which says when a command is meant for and is no part of the rules."""
    return re.sub(rb',"offer":\d+', b"", msgspec.json.encode(listed))


def first_found(view):
    """Which way to go down is listed is no part of the rules, so one fixed way is played."""
    contract = view.rules.move(MeetContract).contract(view.table)
    return commands.GoDown(find_melds(contract, view.rules.melding, view.cards))


def _stated(ruleset):
    return ruleset.first_options or (ruleset.extends or ruleset).options


def digest_of(ruleset, added=None):
    """Every `legal` list and event of two games at each seat count: one eager, and one idle.

    With an option that was `added` to the revision, of an eager game in which that is set.
    A revision that extends another has only the seat counts and options that it adds.
    """
    digest, stated = sha256(), _stated(ruleset)
    counts = ruleset.seats[:1] if added else ruleset.seats
    if ruleset.extends:
        counts = [ruleset.settle_seats(None)] if added else added_seats(ruleset)

    def choose(view):
        legal = view.legal()
        if view.rules.move(MeetContract):
            legal = [first_found(view) if isinstance(x, commands.GoDown) else x for x in legal]
        digest.update(spelled(legal))
        quick = [x for x in legal if isinstance(x, EAGER)]
        idle = [x for x in legal if x == commands.TakeDiscard() or isinstance(x, commands.Discard)]
        choices = (idle if is_idle else quick) or legal
        return choices[int.from_bytes(digest.digest()[:4]) % len(choices)]

    for seats in counts:
        for is_idle in (False,) if added else (False, True):
            options = {
                name: is_idle for name in stated if isinstance(ruleset.options[name], Switch)
            }
            if added:
                options |= turned_on(ruleset, added)
            table = Table(ruleset.id, seats, options=options)
            assert table.table.setup.revision == ruleset.revision
            while table.table.status == "playing" and table.table.hand <= (1 if is_idle else 7):
                table.play(choose(table.view()))
            played = [tuple(fact) for fact in table.facts if fact.event.type != "game_created"]
            settled = {k: v for k, v in table.table.setup.options.items() if k in (*stated, added)}
            digest.update(msgspec.json.encode([settled, played]))
    return digest.hexdigest()


def digest_at(name):
    ruleset_id, revision, *added = re.split("[/+]", name)
    with registered(ruleset := REVISIONS[ruleset_id, int(revision)], newest=True):
        return digest_of(ruleset, *added)


def names():
    for (ruleset_id, revision), ruleset in REVISIONS.items():
        name = f"{ruleset_id}/{revision}"
        if not ruleset.extends or added_seats(ruleset):
            yield name
        yield from (f"{name}+{each}" for each in ruleset.options if each not in _stated(ruleset))


if __name__ == "__main__":
    with FILE.open("a") as file:
        for name in sorted(set(names()) - set(FROZEN)):
            print(name, digest_at(name), file=file)
