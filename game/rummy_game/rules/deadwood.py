"""The least deadwood of a hand, exactly. One pack, aces low.

Cards are bits, sixteen to a suit, so that a run cannot spill into the next suit.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Final, NamedTuple

from rummy_game.cards import PACK, SUITS, Card, Cards, face_value, rank

BIT: Final = {card: 1 << (16 * SUITS.index(card[1]) + rank(card) - 1) for card in PACK}
ONE_RANK: Final = 0x0001_0001_0001_0001

CARD_OF: Final = {bit: card for card, bit in BIT.items()}
_SUIT_VALUE: Final = [0]
for _card in PACK[:13]:
    _SUIT_VALUE.extend([total + face_value(_card) for total in _SUIT_VALUE])


class Arrangement(NamedTuple):
    """Groups of cards that do not overlap."""

    used: int
    value: int
    groups: tuple[int, ...]


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


def bits_of(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def cards_of(mask: int) -> Cards:
    return tuple(CARD_OF[bit] for bit in bits_of(mask))


def value_of(mask: int) -> int:
    value = _SUIT_VALUE
    low, high = mask & 0xFFFF_FFFF, mask >> 32
    return value[low & 0xFFFF] + value[low >> 16] + value[high & 0xFFFF] + value[high >> 16]


def melds_of(hand: int) -> list[int]:
    melds = []
    for start in bits_of(hand & hand >> 1 & hand >> 2):
        run, following = start * 0b11, start << 2
        while hand & following:
            melds.append(run := run | following)
            following <<= 1
    a, b, c, d = hand, hand >> 16, hand >> 32, hand >> 48
    for lowest in bits_of((a & b & (c | d) | c & d & (a | b)) & 0xFFFF):
        melds.append(alike := hand & lowest * ONE_RANK)
        if alike.bit_count() == 4:
            melds += map(sum, combinations(bits_of(alike), 3))
    return melds


def arrangements(groups: Iterable[int]) -> list[Arrangement]:
    """Every way to choose among `groups`, the empty choice first."""
    found = [Arrangement(0, 0, ())]
    for group in groups:
        worth = value_of(group)
        found += [
            Arrangement(used | group, value + worth, (*chosen, group))
            for used, value, chosen in found
            if not used & group
        ]
    return found


def best_arrangements(groups: Iterable[int]) -> list[Arrangement]:
    found = arrangements(groups)
    most = max(each.value for each in found)
    return [each for each in found if each.value == most]


def melded_in(hand: int) -> int:
    """The cards of the melds that leave the least deadwood."""
    return best_arrangements(melds_of(hand))[0].used


def least(cards: Cards) -> tuple[tuple[Cards, ...], int]:
    """The melds that leave the least deadwood, and its count."""
    best = best_arrangements(melds_of(hand := mask_of(cards)))[0]
    return tuple(map(cards_of, best.groups)), value_of(hand) - best.value


def after_throwing(hand: int, limit: int) -> dict[int, int]:
    """For each card whose discard leaves deadwood within `limit`, the least that it leaves."""
    total = value_of(hand)
    left: dict[int, int] = {}
    for used, value, _ in arrangements(melds_of(hand)):
        if total - value - 10 <= limit:
            for bit in bits_of(hand & ~used):
                deadwood = total - value - value_of(bit)
                if deadwood <= left.get(bit, limit):
                    left[bit] = deadwood
    return left
