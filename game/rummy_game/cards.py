"""Cards, written as rank then suit: `7H`, `TS`, and `JK` for a joker."""

import unicodedata
from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
JOKER: Final = "JK"

# The order is part of the stored format: every shuffle starts from it.
PACK: Final[Cards] = tuple(rank + suit for suit in SUITS for rank in RANKS)

# A ladder lists a suit from the low ace to the high ace, and each place on it is a rung. A ladder
# has ends, so a run on it cannot wrap.
LADDERS: Final = {each: tuple(rung + each for rung in RANKS + "A") for each in SUITS}
# Each suit twice over, for runs that go round the corner. They start in the first 13 rungs.
CIRCLES: Final = {each: rungs[:-1] * 2 for each, rungs in LADDERS.items()}

_RANK: Final = {card: RANKS.index(card[0]) + 1 for card in PACK}
_PLACE: Final = {card: place for place, card in enumerate((*PACK, JOKER))}
# The last two characters choose between a suit's text and emoji forms.
_TYPED: Final = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")


def packs(count: int, *, jokers: int = 0) -> Cards:
    return PACK * count + (JOKER,) * jokers


def pack_of(size: int) -> Cards:
    """The pack that has `size` cards. The size is enough, so repeating a deal needs no ruleset."""
    count, jokers = divmod(size, len(PACK))
    return packs(count, jokers=jokers)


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
