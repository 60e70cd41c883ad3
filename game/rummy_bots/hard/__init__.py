"""A strong player. It puts a value on each move, from nothing but its seat's view.

It uses no randomness and no clock, so the same view always gives the same choice.
The same values, with their reasons, make hints and reviews.
"""

from collections.abc import Iterable
from typing import Final

from rummy_bots import books, wording
from rummy_bots.books.weights import hard_weights
from rummy_bots.choices import Choice
from rummy_bots.hard import building, contracting, knocking, learnt, offering, tabling
from rummy_bots.hard.counting import CardCounter
from rummy_bots.hard.styles import Style, style_for
from rummy_bots.loose import is_built_up
from rummy_bots.plans import contract_of
from rummy_game.commands import Command
from rummy_game.moves.going_down import MeetContract
from rummy_game.rules import View
from rummy_game.turns import way_out

_FOR_GOING_OUT: Final = 30


def appraise(view: View, style: Style | None = None) -> list[Choice]:
    """The candidate moves, best first. `style` overrides the weights, for tuning."""
    if view.rules.builds_books:
        return books.appraise(view, hard_weights(view.rules))
    choices = offering.appraise(view) if view.rules.arranges else _by_counting(view, style)
    ranked = sorted(choices, key=lambda choice: -choice.value)
    if not (out := way_out(view)):
        return ranked
    others = [each for each in ranked if each.command != out]
    value = (others[0].value if others else 0) + _FOR_GOING_OUT
    return [Choice(out, value, wording.for_going_out(view, out), goes_out=True), *others]


def _by_counting(view: View, style: Style | None) -> Iterable[Choice]:
    count = CardCounter(view, style or style_for(view.rules))
    if net := learnt.net_for(view.rules):
        return learnt.appraise(count, net)
    if is_built_up(view.rules):
        return building.appraise(count)
    if view.rules.move(MeetContract):
        return contracting.appraise(count, contract_of(view))
    return knocking.appraise(count) if view.rules.knocks else tabling.appraise(count)


def values_are_points(view: View) -> bool:
    scoring = view.rules.scoring
    may_double = getattr(scoring, "is_doubled", False) or getattr(scoring, "rummy_bonus", False)
    return learnt.net_for(view.rules) is not None and not may_double


def choose(view: View) -> Command:
    """The best move of `appraise`. Where a network judges, the reasons are not worked out."""
    if net := learnt.net_for(view.rules):
        return way_out(view) or learnt.judge(view, net)[0].command
    return appraise(view)[0].command
