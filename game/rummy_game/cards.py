"""Cards, written as rank then suit: `7H`, `TS`, and `JK` for a joker."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "A23456789TJQK"
"""Every rank that a card can have. A ruleset may use fewer: see `Melding.ranks`."""
SUITS: Final = "CDHS"
JOKER: Final = "JK"


def packs(count: int, *, jokers: int = 0, ranks: str = RANKS) -> Cards:
    """The order is part of the stored format, because every shuffle starts from it."""
    return tuple([rank + suit for suit in SUITS for rank in ranks]) * count + (JOKER,) * jokers


def pack_of(size: int, ranks: str) -> Cards:
    """Whole packs of those ranks, then jokers. With this, repeating a deal needs no ruleset."""
    count, jokers = divmod(size, len(SUITS) * len(ranks))
    if not count:
        raise ValueError(f"{size} cards are less than a pack of {ranks}")
    return packs(count, jokers=jokers, ranks=ranks)


@cache
def ladders_of(ranks: str) -> dict[str, Cards]:
    """Each suit from the low ace to the high ace. A place on such a ladder is called a rung."""
    return {suit: tuple(rank + suit for rank in ranks + "A") for suit in SUITS}


PACK: Final = packs(1)
LADDERS: Final = ladders_of(RANKS)

_RANK: Final = {card: RANKS.index(card[0]) + 1 for card in PACK}
_PLACE: Final = {card: place for place, card in enumerate((*PACK, JOKER))}
# The last two characters choose between a suit's text and emoji forms.
_TYPED: Final = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")


def of_rank(letter: str) -> Cards:
    return tuple(letter + each for each in SUITS)


def read_card(typed: str) -> Card:
    """Read a card as people type it (`7h`, `10H`, `7 ♥`), or raise `ValueError`."""
    if typed in _PLACE:
        return typed
    text = "".join(unicodedata.normalize("NFKC", typed).split())
    card = text.upper().translate(_TYPED).replace("10", "T")
    if card not in _PLACE:
        raise ValueError(
            f"{typed[:20]!r} is not a card. Write a rank ({RANKS}) then a suit ({SUITS}), "
            f"as in 7H. A joker is {JOKER}."
        )
    return card


def read_cards(typed: str | Iterable[str]) -> Cards:
    """Read a list of cards, or one text with spaces or commas between them."""
    words = typed.replace(",", " ").split() if isinstance(typed, str) else typed
    return tuple(map(read_card, words))


def rank(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return _RANK[card]


def suit(card: Card) -> str:
    return card[1]


def face_value(card: Card) -> int:
    return min(_RANK[card], 10)


def in_order(cards: Iterable[Card]) -> Cards:
    """By suit, then by rank."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    """Remove one copy of each card in `gone`, which must all be there. Other copies stay."""
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return tuple(rest)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(cards)
