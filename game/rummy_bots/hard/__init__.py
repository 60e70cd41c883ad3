"""A strong player. It puts a value on each move, from nothing but its seat's view.

It uses no randomness and no clock, so the same view always gives the same choice.
The same values, with their reasons, make hints and reviews.
"""

from rummy_bots.hard import contracting, knocking, tabling
from rummy_bots.hard.choices import Choice
from rummy_bots.hard.counting import Count
from rummy_bots.hard.styles import Style, style_for
from rummy_bots.plans import contract_of
from rummy_game.commands import Command, GoDown
from rummy_game.rules import View


def appraise(view: View, style: Style | None = None) -> list[Choice]:
    """The moves worth a thought, best first. `style` is for tuning."""
    count = Count(view, style or style_for(view.rules))
    if view.rules.allows(GoDown):
        choices = contracting.appraise(count, contract_of(view))
    else:
        choices = knocking.appraise(count) if view.rules.knocks else tabling.appraise(count)
    return sorted(choices, key=lambda choice: -choice.value)


def choose(view: View) -> Command:
    return appraise(view)[0].command
