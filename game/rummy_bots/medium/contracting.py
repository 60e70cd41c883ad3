"""Games with a contract to meet."""

from rummy_bots.medium.keeping import least_wanted
from rummy_bots.plans import plan_for
from rummy_game.cards import in_order
from rummy_game.commands import Buy, Command, Discard, GoDown, LayOff, TakeDiscard
from rummy_game.moves.discarding import throwable
from rummy_game.rules.contracts import Contract
from rummy_game.views import View


def choose(view: View, contract: Contract) -> Command:
    legal = view.legal()
    match view.table.now.phase:
        case "draw":
            return TakeDiscard() if _wants_the_top(view, contract) else legal[0]
        case "buy":
            has_room = not view.own.is_down and not contract.uses_every_card
            return Buy() if has_room and _wants_the_top(view, contract) else legal[0]
    for command in legal:
        if isinstance(command, GoDown | LayOff):
            return command
    choices = list(throwable(view))
    if view.own.is_down:
        return Discard(least_wanted(view, choices, ()))
    spare = plan_for(contract, view.cards).spare
    choices = [card for card in choices if card in spare] or choices
    return Discard(least_wanted(view, choices, view.cards))


def _wants_the_top(view: View, contract: Contract) -> bool:
    top = view.table.discard_pile[-1]
    if view.own.is_down:
        return any(any(view.rules.melding.lay_offs(meld, (top,))) for meld in view.table.melds)
    with_top = plan_for(contract, in_order((*view.cards, top)))
    return with_top.missing < plan_for(contract, view.cards).missing
