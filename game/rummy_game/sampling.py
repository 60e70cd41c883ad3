"""Makes up the cards that a seat cannot see, so that a bot can search from its view."""

import struct
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from hashlib import shake_128
from itertools import chain, repeat, starmap

from rummy_game.cards import Card, Cards, without
from rummy_game.rules import View
from rummy_game.shuffle import Secret
from rummy_game.state import Hidden, State


def sample(view: View, seed: bytes) -> State:
    """A state that gives this view. Each placing of the cards that the seat cannot know is equally
    likely. Later deals and reshuffles follow from `seed`."""
    table, copies = view.table, _unseen(view)
    barred = (card for duty in view.rules.duties for card in sorted(duty.never_held))
    never_held = [card for card in barred for _ in range(copies.pop(card))]
    unseen = _shuffled(chain.from_iterable(starmap(repeat, copies.items())), seed)
    hands = [seat.picked_up for seat in table.seats]
    hands[view.seat] = view.cards
    stock: Cards = ()
    if table.reshuffled:
        # Everyone saw which cards became the stock, and how many each seat has drawn since.
        known = _shuffled((Counter(table.reshuffled) & Counter(unseen)).elements(), seed + b"+")
        placed = table.stock_count
        for number, seat in enumerate(table.seats):
            count = min(seat.from_reshuffle, seat.card_count - len(hands[number]))
            hands[number], placed = hands[number] + known[placed : placed + count], placed + count
        stock = known[: table.stock_count]
        unseen = _shuffled(without(unseen, known[:placed]), seed + b"-")
    # A card that is never held lies in the stock or a foot, so it is shuffled in after the hands.
    dealt = 0
    for number, seat in enumerate(table.seats):
        count = seat.card_count - len(hands[number])
        hands[number], dealt = hands[number] + unseen[dealt : dealt + count], dealt + count
    rest = _shuffled_into(unseen[dealt:], never_held, seed + b"*")
    feet = []
    for seat in table.seats if view.rules.foot else ():
        feet.append(rest[: seat.foot_count])
        rest = rest[seat.foot_count :]
    secret = Secret(shake_128(seed + b":secret").digest(32))
    return State(table, Hidden(secret, "", tuple(hands), stock + rest, tuple(feet)))


def _unseen(view: View) -> dict[Card, int]:
    """How many copies of each card the seat cannot place."""
    table, left = view.table, _copies(view.rules.pack).copy()
    piles = [view.cards, table.discard_pile, table.cut.split(), *(x.cards for x in table.melds)]
    for number, seat in enumerate(table.seats):
        piles += [seat.red_threes, () if number == view.seat else seat.picked_up]
    for pile in piles:
        for card in pile:
            left[card] -= 1
    return left


@lru_cache(maxsize=32)
def _copies(pack: Cards) -> dict[Card, int]:
    return dict(Counter(pack))


def _shuffled(cards: Iterable[Card], seed: bytes) -> Cards:
    """Sorts by random keys, which in Python is several times quicker than swapping."""
    cards = list(cards)
    return tuple(sorted(cards, key=partial(next, iter(_numbers(len(cards), seed)))))


def _shuffled_into(pile: Cards, cards: list[Card], seed: bytes) -> Cards:
    if not cards:
        return pile
    mixed = list(pile)
    for card, number in zip(cards, _numbers(len(cards), seed), strict=True):
        mixed.insert(number % (len(mixed) + 1), card)
    return tuple(mixed)


def _numbers(count: int, seed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{count}I", shake_128(seed).digest(4 * count))
