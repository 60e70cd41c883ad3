"""Games with a contract to meet."""

from rummy_bots.drawing import draws
from rummy_bots.medium.keeping import least_wanted
from rummy_bots.plans import contract_of, plan_for
from rummy_game.cards import in_order
from rummy_game.commands import Command, Discard, GoDown, LayOff
from rummy_game.moves.discarding import throwable
from rummy_game.rules import View


def choose(view: View) -> Command:
    legal, phase = view.legal(), view.table.now.phase
    if phase != "play":
        is_a_burden = phase == "buy" and (view.own.is_down or contract_of(view).uses_every_card)
        return draws(legal).choose(wants_the_top=not is_a_burden and _wants_the_top(view))
    for command in legal:
        if isinstance(command, GoDown | LayOff):
            return command
    choices = list(throwable(view))
    if view.own.is_down:
        return Discard(least_wanted(view, choices, ()))
    spare = plan_for(view, view.cards).spare
    choices = [card for card in choices if card in spare] or choices
    return Discard(least_wanted(view, choices, view.cards))


def _wants_the_top(view: View) -> bool:
    top = view.table.discard_pile[-1]
    if view.own.is_down:
        return any(top in view.rules.melding.openings(meld) for meld in view.table.melds)
    with_top = plan_for(view, in_order((*view.cards, top)))
    return with_top.missing < plan_for(view, view.cards).missing
