"""A steady player, who follows the usual advice and looks no further.

Meld early. Shed unused court cards. Watch what others take and don't feed them.
In a close call, keep cards that can grow into runs.
"""

from rummy_bots.medium import contracting, knocking, tabling
from rummy_game.commands import Command, GoDown
from rummy_game.rules import View


def choose(view: View) -> Command:
    if view.rules.allows(GoDown):
        return contracting.choose(view)
    return knocking.choose(view) if view.rules.knocks else tabling.choose(view)
