"""A steady player, who follows the usual advice and looks no further.

Meld early. Shed unused court cards. Watch what others take and don't feed them.
In a close call, keep cards that can grow into runs.
"""

from rummy_bots.medium import contracting, knocking, tabling
from rummy_game.commands import Command
from rummy_game.moves.going_down import MeetContract
from rummy_game.views import View


def choose(view: View) -> Command:
    if going_down := view.rules.move(MeetContract):
        return contracting.choose(view, going_down.contract(view.table))
    return knocking.choose(view) if view.rules.knocks else tabling.choose(view)
