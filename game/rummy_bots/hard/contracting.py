"""Games with a contract to meet."""

from collections.abc import Iterator
from typing import Final

from rummy_bots.choices import Choice
from rummy_bots.drawing import Draws, draws, places_on_the_table
from rummy_bots.hard.counting import CardCounter, near_runs
from rummy_bots.plans import plan_for
from rummy_bots.wording import doing
from rummy_game.cards import Card, Cards, in_order, without
from rummy_game.commands import Discard, GoDown, SwapJoker
from rummy_game.moves.discarding import throwable
from rummy_game.rules.contracts import Contract
from rummy_game.turns import best_turn

_SURE: Final = 30


def appraise(count: CardCounter, contract: Contract) -> Iterator[Choice]:
    view = count.view
    if view.table.now.phase != "play":
        yield from _draws(count, contract, draws(view.legal()))
        return
    throws = list(_throws(count, contract))
    best = max(each.value for each in throws)
    plays = best_turn(view).plays
    missed = "Cards that you hold back count against you." if plays else ""
    yield from (each._replace(flaw=missed or each.flaw) for each in throws)
    for play in plays[:1]:
        if isinstance(play, GoDown):
            yield Choice(play, best + _SURE, f"You have the contract: {contract}.")
        elif isinstance(play, SwapJoker):
            yield Choice(play, best + _SURE, "A joker fits anywhere.")
        else:
            yield Choice(
                play, best + count.value(play.cards[0]) + 1, f"You can {doing(view, play)}."
            )


def _draws(count: CardCounter, contract: Contract, choice: Draws) -> Iterator[Choice]:
    view, style = count.view, count.style
    top = view.table.discard_pile[-1]
    gain = _gain(count, contract, top)
    if choice.decline:
        yield Choice(choice.decline, 0, f"{top} does too little for your hand.")
    if choice.buy:
        # A buy brings two more cards to get rid of, unless there is a contract to fill.
        is_a_burden = view.own.is_down or contract.uses_every_card
        price = _SURE * 9 if is_a_burden else style.patience - style.boldness
        yield Choice(
            choice.buy, gain - price - 10 * count.holding, f"{top} is worth the extra card."
        )
    elif not choice.decline or (choice.top and view.table.turns_finished < 150):
        take = choice.top or choice.takes[0]
        yield Choice(take, gain - style.fresh, f"{top} is a card that you need.")


def _gain(count: CardCounter, contract: Contract, card: Card) -> float:
    view, style = count.view, count.style
    if card in count.wilds:
        return _SURE * 3
    if view.own.is_down:
        return _SURE * (card in places_on_the_table(view))
    nearer = (
        plan_for(view, view.cards).missing - plan_for(view, in_order((*view.cards, card))).missing
    )
    return (
        style.patience * nearer
        + _promise(count, contract, card, view.cards) / 2
        - count.holding * count.value(card)
    )


def _throws(count: CardCounter, contract: Contract) -> Iterator[Choice]:
    view, style = count.view, count.style
    plan = None if view.own.is_down else plan_for(view, view.cards)
    near = near_runs(view.table.melds, view.rules.melding)
    for card in throwable(view):
        if card in count.wilds:
            kept = _SURE * 3.0
        elif plan is None:
            kept = style.per_card * (count.opens_up(near[card]) if card in near else 0)
            kept += _SURE * count.fits_the_table(card)
        else:
            kept = _promise(count, contract, card, without(view.cards, (card,)))
            kept += style.patience * (card not in plan.spare)
        fed = style.feeding * style.per_card * _feeds(count, card)
        value = count.holding * count.value(card) - kept - fed
        yield Choice(Discard(card), value, count.why_throw(card), count.why_not_throw(card))


def _promise(count: CardCounter, contract: Contract, card: Card, others: Cards) -> float:
    """The worth of a card's prospects: starting a meld that the contract needs, or a lay-off."""
    style, promise = count.style, 0.0
    if contract.sets:
        alike = sum(each[0] == card[0] and each not in count.wilds for each in others)
        live = sum(count.unseen[card[0] + suit] for suit in "CDHS")
        promise += style.per_card * min(alike, 3) * (0.5 + live / 8) / 2
    if contract.runs:
        for one, other in count.partners(card):
            if one[1] == other[1]:
                have = [1 if each in others else count.arrives(each) for each in (one, other)]
                promise += style.lone * style.per_card * have[0] * have[1] / 2
    return promise + style.secrecy * count.fits_the_table(card)


def _feeds(count: CardCounter, card: Card) -> float:
    if count.fits_the_table(card):
        return float(count.others[0].is_down)
    return 0 if count.others[0].is_down else count.feeds(card)
