"""A strong player. It puts a value on each move, from nothing but its seat's view.

It uses no randomness and no clock, so the same view always gives the same choice.
The same values, with their reasons, make hints and reviews.
"""

from rummy_bots.hard import contracting, knocking, tabling
from rummy_bots.hard.choices import Choice
from rummy_bots.hard.counting import Count
from rummy_bots.hard.styles import Style, style_for
from rummy_game.commands import Command
from rummy_game.moves.going_down import MeetContract
from rummy_game.views import View


def appraise(view: View, style: Style | None = None) -> list[Choice]:
    """The moves worth a thought, best first. `style` is for tuning."""
    count = Count(view, style or style_for(view.rules))
    if going_down := view.rules.move(MeetContract):
        choices = contracting.appraise(count, going_down.contract(view.table))
    else:
        choices = knocking.appraise(count) if view.rules.knocks else tabling.appraise(count)
    return sorted(choices, key=lambda choice: -choice.value)


def choose(view: View) -> Command:
    return appraise(view)[0].command
