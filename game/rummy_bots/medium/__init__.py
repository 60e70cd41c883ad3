"""A steady player, who follows the usual advice and looks no further.

Table all that can be tabled. Shed unused court cards. Watch what others take and don't feed them.
In a close call, keep cards that can grow into runs.
"""

from rummy_bots import books
from rummy_bots.books.weights import medium_weights
from rummy_bots.loose import is_built_up
from rummy_bots.medium import building, contracting, knocking, offering, tabling
from rummy_game.commands import Command
from rummy_game.moves.going_down import MeetContract
from rummy_game.rules import View
from rummy_game.turns import best_turn, way_out


def choose(view: View) -> Command:
    if view.rules.builds_books:
        return books.appraise(view, medium_weights(view.rules))[0].command
    if view.rules.arranges:
        return way_out(view) or offering.choose(view)
    if view.rules.knocks:
        return way_out(view) or knocking.choose(view)
    if view.rules.declares:
        return way_out(view) or building.choose(view)
    if view.table.now.phase == "play":
        if plays := best_turn(view).plays:
            return plays[0]
    elif take := way_out(view):
        return take
    if is_built_up(view.rules):
        return building.choose(view)
    return contracting.choose(view) if view.rules.move(MeetContract) else tabling.choose(view)
