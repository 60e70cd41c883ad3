"""Scoring for books: the cards melded less those held, and bonuses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from rummy_game.cards import JOKER, PACK, Card, Cards
from rummy_game.melds import TableMeld
from rummy_game.rules.books import BOOK, RED_THREES, size_of
from rummy_game.rules.scoring import Scoring, Tally, went_out_at_once
from rummy_game.table import Table

_BONUS: Final = 100
_ALL_THREES: Final = 4
_BY_RANK: Final = {**dict.fromkeys("34567", 5), **dict.fromkeys("89TJQK", 10), "A": 20, "2": 20}
_VALUES: Final = {
    **{card: _BY_RANK[card[0]] for card in PACK},
    **dict.fromkeys(RED_THREES, _BONUS),
    JOKER: 50,
}


@dataclass(frozen=True, kw_only=True)
class BookScoring(Scoring):
    doubles_four_threes: bool = False
    doubles_going_out_concealed: bool = False

    lowest_wins = False
    records_bonuses = True

    def value(self, card: Card) -> int:
        return _VALUES[card]

    def for_tabling(self, seat: int, cards: Cards, meld: TableMeld) -> Iterator[Tally]:
        return (Tally(seat, self.value(card), "tabled", card) for card in cards)

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        for meld, credit in zip(table.melds, table.credits, strict=True):
            if book := (size := size_of(meld)).book:
                yield Tally(credit.owner, size.bonus, book, None)
        for number, seat in enumerate(table.seats):
            laid = sum(len(table.seats[each].red_threes) for each in table.side_of(number))
            points = _BONUS * (2 if self.doubles_four_threes and laid == _ALL_THREES else 1)
            points *= 1 if seat.is_down else -1
            yield from (Tally(number, points, "red_three", card) for card in seat.red_threes)
        if (out := table.seat_out) is not None:
            yield Tally(out, _BONUS, "went_out", None)
            if self.doubles_going_out_concealed and _is_concealed(table, out):
                yield Tally(out, _BONUS, "concealed", None)
        yield from self._held(hands, -1)


def _is_concealed(table: Table, seat: int) -> bool:
    own = [credit for credit in table.credits if seat in credit.cards]
    has_a_book = any(len(credit.cards) >= BOOK for credit in own)
    return went_out_at_once(table) and has_a_book and all(x.owner == seat for x in own)
