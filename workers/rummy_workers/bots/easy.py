"""A beginner: melds whatever it sees, overlooks the discard pile, and throws any card."""

from random import Random

from rummy_game.commands import Command, DrawStock, LayOff, Meld
from rummy_game.views import View


def choose(view: View) -> Command:
    legal, table = view.legal(), view.table
    obvious = [command for command in legal if isinstance(command, DrawStock | Meld | LayOff)]
    whim = Random(f"{table.id}:{table.hand}:{table.turns_finished}")
    return whim.choice(obvious or legal)
