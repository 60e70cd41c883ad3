"""A meld as it lies on the table, with what each of its cards stands for."""

from msgspec import Struct

from rummy_game.cards import JOKER, LADDERS, RANKS, Cards, rank, suit
from rummy_game.events import MeldKind, Tabled


class TableMeld(Struct, frozen=True, gc=False):
    id: int
    kind: MeldKind
    cards: Cards
    stands_for: tuple[str, ...]
    """What each card plays as. A wild card is a card in a run, and just the rank in a set."""

    @property
    def stand_ins(self) -> Cards:
        """The cards that do not play as themselves."""
        pairs = zip(self.cards, self.stands_for, strict=True)
        return tuple(card for card, due in pairs if card != due)

    @property
    def to_record(self) -> tuple[str, ...]:
        """The `stands_for` to store in an event. Empty if `read_jokers` can work it out."""
        only_jokers = not set(self.stand_ins) - {JOKER}
        is_implied = only_jokers and read_jokers(self.kind, self.cards) == self.stands_for
        return () if is_implied else self.stands_for


def recorded(event: Tabled) -> TableMeld:
    stands_for = event.stands_for or read_jokers(event.kind, event.result)
    return TableMeld(event.meld, event.kind, event.result, stands_for)


def of_naturals(number: int, cards: Cards) -> TableMeld:
    """A meld in which no card is wild."""
    return TableMeld(number, "set" if cards[0][0] == cards[1][0] else "run", cards, cards)


def read_jokers(kind: MeldKind, cards: Cards) -> tuple[str, ...]:
    """What each card of a meld stands for, if only jokers are wild and no rank is left out."""
    if JOKER not in cards:
        return cards
    (place, natural), *_ = (each for each in enumerate(cards) if each[1] != JOKER)
    if kind == "set":
        return tuple(natural[0] if card == JOKER else card for card in cards)
    start = (rank(natural) - 1 - place) % len(RANKS)
    return (LADDERS[suit(natural)][:-1] * 2)[start : start + len(cards)]
