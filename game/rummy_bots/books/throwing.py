"""Values discards. The bot guards the pile, and freezes it when no card is safe."""

from rummy_bots.books.position import Position
from rummy_bots.choices import Choice
from rummy_game.commands import Discard
from rummy_game.rules.books import THREES


def appraise(position: Position, discard: Discard) -> Choice:
    card, weights = discard.card, position.weights
    at_stake = weights.pile_worth * min(
        position.pile + 1, position.taking.most or position.pile + 1
    )
    if card in position.melding.wilds:
        is_frozen = position.taking.is_frozen(position.view.rules, position.table, position.next)
        cost = weights.wild_worth + position.value(card) + 30 * is_frozen
        reason = "is all that is safe" if is_frozen else "freezes the pile against their melds"
        return Choice(discard, -cost, f"{card} {reason}.", "A wild card is too good to throw.")
    if card[0] == THREES:
        # A black three is a safe discard, so it is worth saving for later unless the hand is
        # ending.
        is_saved = not position.is_ending
        return Choice(
            discard,
            -max(weights.three_worth, 0) * is_saved,
            f"{card} stops the next player taking the pile.",
        )
    alike, chance = len(position.naturals[card[0]]), position.chance_of_a_take(card)
    kept: float = 4 + 30 * (card[0] in position.opened) + weights.mate_worth * (alike - 1)
    if alike == 2:
        kept += weights.pair_worth * position.pile
    worth = position.value(card) / 4
    kept += worth if not position.view.own.is_down else -worth if position.is_ending else 0
    flaw = "The next player could take the pile with it." if chance > 0.5 else ""
    flaw = flaw or ("It could have helped your side to a meld." if alike > 1 else "")
    reason = "is little use to your side" if alike == 1 else "is your safest card"
    return Choice(discard, -max(kept, 1) - chance * at_stake, f"{card} {reason}.", flaw)
