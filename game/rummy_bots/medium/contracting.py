"""Games with a contract to meet."""

from rummy_bots.drawing import draws, places_on_the_table
from rummy_bots.medium.keeping import least_wanted
from rummy_bots.plans import contract_of, plan_for
from rummy_game.cards import in_order
from rummy_game.commands import Command, Discard
from rummy_game.moves.discarding import throwable
from rummy_game.rules import View


def choose(view: View) -> Command:
    """Draw or discard. The caller has already found nothing to table."""
    phase = view.table.now.phase
    if phase != "play":
        is_a_burden = phase == "buy" and (view.own.is_down or contract_of(view).uses_every_card)
        return draws(view.legal()).choose(wants_the_top=not is_a_burden and _wants_the_top(view))
    choices = list(throwable(view))
    if view.own.is_down:
        return Discard(least_wanted(view, choices, ()))
    spare = plan_for(view, view.cards).spare
    choices = [card for card in choices if card in spare] or choices
    return Discard(least_wanted(view, choices, view.cards))


def _wants_the_top(view: View) -> bool:
    top = view.table.discard_pile[-1]
    if view.own.is_down:
        return top in places_on_the_table(view)
    with_top = plan_for(view, in_order((*view.cards, top)))
    return with_top.missing < plan_for(view, view.cards).missing
