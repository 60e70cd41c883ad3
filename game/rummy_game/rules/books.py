"""Melds of one rank that belong to a side, and grow into books of seven. Canasta calls them
canastas."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Final, Literal, NamedTuple, TypeAlias

from rummy_game.cards import JOKER, RANKS, Card, Cards, in_order, of_rank, spell
from rummy_game.events import End
from rummy_game.melds import TableMeld
from rummy_game.rules.melding import Melding
from rummy_game.rules.sets import SHORTEST_SET
from rummy_game.rules.wilds import DEUCES, JOKERS, Wilds, wild_among
from rummy_refusals import Refusal

BOOK: Final = 7
MOST_WILD: Final = 3
RED_THREES: Final = frozenset({"3D", "3H"})
THREES: Final = "3"

Book: TypeAlias = Literal["clean", "dirty"]
_BONUSES: Final = {None: 0, "clean": 500, "dirty": 300}


class Size(NamedTuple):
    naturals: int = 0
    wilds: int = 0

    @property
    def cards(self) -> int:
        return self.naturals + self.wilds

    @property
    def book(self) -> Book | None:
        """A clean book has no wild card, and a dirty one has some. None for too short a meld."""
        return None if self.cards < BOOK else "dirty" if self.wilds else "clean"

    @property
    def bonus(self) -> int:
        return _BONUSES[self.book]

    def plus(self, more: "Size") -> "Size":
        return Size(self.naturals + more.naturals, self.wilds + more.wilds)


class Books(NamedTuple):
    clean: int = 0
    dirty: int = 0


@dataclass(frozen=True)
class Needs:
    """The books that a side must have to go out."""

    books: int = 0
    clean: int = 0
    dirty: int = 0

    def are_met_by(self, has: Books) -> bool:
        return sum(has) >= self.books and has.clean >= self.clean and has.dirty >= self.dirty


@dataclass(frozen=True, kw_only=True)
class RankMelding(Melding):
    """Jokers and twos are always wild, and there are no runs."""

    ace_high: bool = False
    wilds: Wilds = JOKERS | DEUCES
    suits_repeat: bool = True
    closes_books: bool = False
    """Whether a meld stops at seven cards, after which its rank may start another."""
    naturals_a_wild: int = 0
    naturals_outnumber: bool = False
    """Whether a meld needs more natural cards than wild ones."""
    melds_black_threes: bool = True

    builds_books: ClassVar[bool] = True

    def objections(self, pack: Cards) -> Iterator[str]:
        yield from super().objections(pack)
        if (self.wilds, self.suits_repeat, self.ranks) != (JOKERS | DEUCES, True, RANKS):
            yield "melds of one rank need all thirteen ranks, wild jokers and twos, and any suits"

    def flaw(self, rank: str, size: Size) -> str:
        """Why cards of this rank and size are not a meld. Empty if they are one."""
        if rank == THREES and not self.melds_black_threes:
            return "Threes are never melded."
        if rank == THREES and size.wilds:
            return "Black threes are melded with no wild card."
        if size.cards < SHORTEST_SET:
            return "A meld needs at least three cards."
        if size.naturals < 2:
            return "A meld needs two natural cards."
        if size.naturals < self.naturals_a_wild * size.wilds:
            return f"A meld needs {self.naturals_a_wild} natural cards for each wild one."
        if self.naturals_outnumber and size.naturals <= size.wilds:
            return "A meld needs more natural cards than wild ones."
        if size.wilds > MOST_WILD:
            return "A meld may have three wild cards at most."
        return "A book is closed at seven cards." if self.closes_books and size.cards > BOOK else ""

    def is_open(self, meld: TableMeld) -> bool:
        return not self.closes_books or len(meld.cards) < BOOK

    def arrange(self, cards: Cards, number: int = 0) -> TableMeld:
        wilds = wild_among(cards, self.wilds)
        naturals = in_order(card for card in cards if card not in self.wilds)
        rank = naturals[0][0] if naturals else ""
        if any(card[0] != rank for card in naturals):
            raise Refusal("invalid_meld", f"{spell(cards)} is not of one rank. There are no runs.")
        if flaw := self.flaw(rank, Size(len(naturals), len(wilds))):
            raise Refusal("invalid_meld", flaw)
        if not RED_THREES.isdisjoint(cards):
            raise Refusal("invalid_meld", "Red threes are laid out, and never melded.")
        return TableMeld(number, "set", naturals + wilds, naturals + (rank,) * len(wilds))

    def extend(
        self, meld: TableMeld, cards: Cards, end: End | None = None
    ) -> tuple[TableMeld, End | None]:
        if not cards:
            raise Refusal("invalid_lay_off", "Choose the cards to lay off.")
        if any(card not in self.wilds and card[0] != rank_of(meld) for card in cards):
            detail = f"{spell(cards)} cannot be laid off on the meld of {meld.cards[0]}."
            raise Refusal("invalid_lay_off", detail)
        try:
            return self.arrange(meld.cards + cards, meld.id), None
        except Refusal as refusal:
            raise Refusal("invalid_lay_off", refusal.detail) from None

    def placings(self, meld: TableMeld, cards: Cards) -> dict[End | None, TableMeld]:
        try:
            return {None: self.extend(meld, cards)[0]}
        except Refusal:
            return {}

    def openings(self, meld: TableMeld) -> set[Card]:
        size, rank = size_of(meld), rank_of(meld)
        naturals = () if self.flaw(rank, size.plus(Size(1, 0))) else of_rank(rank)
        wilds = () if self.flaw(rank, size.plus(Size(0, 1))) else self.wilds
        return {*naturals, *wilds} - RED_THREES

    def sort(self, cards: Iterable[Card]) -> tuple[dict[str, Cards], Cards]:
        """The natural cards by rank, red threes aside, and the wild ones with jokers first."""
        naturals: dict[str, list[Card]] = {}
        wilds = []
        for card in in_order(cards):
            if card in self.wilds:
                wilds.append(card)
            elif card not in RED_THREES:
                naturals.setdefault(card[0], []).append(card)
        by_rank = {rank: tuple(naturals[rank]) for rank in RANKS if rank in naturals}
        return by_rank, tuple(sorted(wilds, key=lambda card: card != JOKER))


def rank_of(meld: TableMeld) -> str:
    return meld.cards[0][0]


def size_of(meld: TableMeld) -> Size:
    wilds = len(meld.stand_ins)
    return Size(len(meld.cards) - wilds, wilds)


def books_in(melds: Iterable[TableMeld]) -> Books:
    books = [size_of(meld).book for meld in melds if len(meld.cards) >= BOOK]
    return Books(books.count("clean"), books.count("dirty"))
