"""Games in which a large hand is built up: to declare it, or to go down with a minimum."""

from rummy_bots.drawing import draws, places_on_the_table
from rummy_bots.loose import lacks_a_pure_run, loose
from rummy_bots.medium.keeping import least_wanted
from rummy_game.cards import suit
from rummy_game.commands import Command, Discard
from rummy_game.moves.discarding import throwable
from rummy_game.rules import View


def choose(view: View) -> Command:
    """Draw or discard, with nothing to table. It never drops, as it also plays for absent
    people."""
    if view.table.now.phase != "play":
        choice = draws(view.legal())
        return choice.choose(wants_the_top=bool(choice.takes) and _wants_the_top(view))
    spare, fitting = loose(view, view.cards), places_on_the_table(view)
    allowed = list(throwable(view))
    choices = [card for card in allowed if card in spare and card not in fitting] or allowed
    if lacks_a_pure_run(view, view.cards):
        # A pure run comes first, so keep the longest suits.
        suits = list(map(suit, view.cards))
        shortest = min(suits.count(suit(card)) for card in choices)
        choices = [card for card in choices if suits.count(suit(card)) <= shortest + 1]
    return Discard(least_wanted(view, choices, spare))


def _wants_the_top(view: View) -> bool:
    top = view.table.discard_pile[-1]
    if not (view.rules.declares or view.own.is_down) or top in places_on_the_table(view):
        return True
    return len(loose(view, (*view.cards, top))) <= len(loose(view, view.cards))
