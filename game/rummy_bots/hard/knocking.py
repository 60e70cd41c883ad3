"""Games in which melds stay in the hand until somebody knocks."""

from collections.abc import Iterator
from decimal import Context
from functools import lru_cache
from math import sqrt
from typing import Final

from rummy_bots.choices import Choice
from rummy_bots.drawing import draws
from rummy_bots.hard.counting import CardCounter
from rummy_game.cards import Card, Cards
from rummy_game.commands import Discard, Knock
from rummy_game.melds import TableMeld
from rummy_game.moves.discarding import throwable
from rummy_game.rules.deadwood import (
    BIT,
    after_throwing,
    arrangements,
    cards_of,
    mask_of,
    melded_in,
    melds_of,
    value_of,
)
from rummy_game.rules.showdown import Showdown

_ARRANGEMENTS: Final = 3


def appraise(count: CardCounter) -> Iterator[Choice]:
    view, hand = count.view, mask_of(count.view.cards)
    legal, knocks_on = view.legal(), _knocks_on(count)
    if view.table.now.phase != "play":
        top = view.table.discard_pile[-1]
        kept = max(
            melded + count.chances(loose, melds).worth
            for melded, loose, melds in _readings(count, hand)
        )
        decline, takes, _ = draws(legal)
        if decline:
            yield Choice(decline, kept + count.style.fresh, f"{top} would not help you enough.")
        if takes:
            # Knocking at once is worth the card that a blind draw might have brought.
            knocks = after_throwing(hand | BIT[top], min(knocks_on, 10)).keys() - {BIT[top]}
            value = max(each.value for each in _throws(count, hand | BIT[top], view.cards))
            yield Choice(
                takes[0],
                value + count.style.fresh * bool(knocks),
                f"{top} improves your hand.",
            )
        return
    throws = list(_throws(count, hand, tuple(throwable(view))))
    yield from throws
    left, best = after_throwing(hand, value_of(hand)), max(each.value for each in throws)
    scoring = view.rules.scoring
    gin = scoring.gin_bonus if isinstance(scoring, Showdown) else 0
    for knock in (each for each in legal if isinstance(each, Knock)):
        deadwood = left[BIT[knock.card]] if knock.card else 0
        margin = knocks_on + 0.5 - deadwood + gin * (not deadwood)
        flaw = f"A count of {deadwood} was likely to be beaten." if margin < 0 else ""
        reason = f"Your deadwood is {deadwood}, which should be the lowest."
        yield Choice(knock, best + min(margin, 8) + margin / 100, reason, flaw)


def _knocks_on(count: CardCounter) -> int:
    """The most deadwood to knock on.

    The limit falls with each turn, as the others improve, and with more rivals, as the best of them
    is likelier to be low. A seat that is ahead takes fewer chances of a beaten knock.
    """
    table, style = count.table, count.style
    turns = table.turns_finished / len(table.seats)
    size = count.view.rules.hand_size(table.hand_as_played)
    field = sqrt(size / 10 / sqrt(len(count.others)))
    lead = count.view.own.score - max(each.score for each in count.others)
    return round(
        style.boldness * field * _exp(-turns / style.patience) * (0.95 if lead > 0 else 1.05)
    )


@lru_cache(maxsize=4096)
def _exp(power: float) -> float:
    """`exp`, correctly rounded. `math.exp` is not correctly rounded on every platform."""
    digits = Context(prec=17)
    return float(digits.exp(digits.create_decimal_from_float(power)))


def _throws(count: CardCounter, hand: int, choices: Cards) -> Iterator[Choice]:
    best: dict[Card, float] = {}
    for melded, loose, melds in _readings(count, hand):
        prospects = count.chances(loose, melds)
        for card in choices:
            if card in loose:
                value = melded + prospects.worth_without(card)
            else:
                value = (
                    melded + min(prospects.worth, 0) - 3 * (count.melded(card) + count.value(card))
                )
            best[card] = max(best.get(card, value), value)
    in_melds = melded_in(hand)
    for card, value in best.items():
        flaw = count.why_not_throw(card, is_melded=bool(BIT[card] & in_melds))
        yield Choice(
            Discard(card), value - count.cost_of_feeding(card), count.why_throw(card), flaw
        )


def _readings(count: CardCounter, hand: int) -> Iterator[tuple[float, Cards, list[TableMeld]]]:
    """The best few ways to read a hand: its melds' worth, its loose cards, and those melds."""
    found = sorted(arrangements(melds_of(hand)), key=lambda each: (-each.value, len(each.groups)))
    for used, _, groups in found[:_ARRANGEMENTS]:
        melds = [count.view.rules.melding.arrange(cards_of(each)) for each in groups]
        melded = count.style.per_point * value_of(used) + count.style.per_card * used.bit_count()
        yield melded, cards_of(hand & ~used), melds
