"""What a seat can tell of a game of books."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from math import comb
from typing import Final

from msgspec import Struct

from rummy_game.cards import JOKER, Card
from rummy_game.melds import TableMeld
from rummy_game.moves.building import building_of, melding_of, open_melds
from rummy_game.moves.taking_the_pile import TakeThePile
from rummy_game.rules import View
from rummy_game.rules.books import (
    BOOK,
    RED_THREES,
    THREES,
    Size,
    books_in,
    rank_of,
    size_of,
)

_WILD: Final = "*"


class Weights(Struct, frozen=True):
    """How a bot values cards in a game of books. Each `_worth` is roughly in points."""

    counts_cards: bool
    """Whether it works out the next player's chance of a pair. If not, it goes by the discards."""
    pile_worth: float
    """What each card in the pile is worth to the next player."""
    take_worth: float
    """The worth of taking the pile at all, besides its cards."""
    wild_worth: float
    """The worth of a wild card that is still in the hand."""
    mate_worth: float
    """What a card gains for each other card of its rank in the hand."""
    pair_worth: float
    """What a pair gains for each card in the pile, which the pair may take."""
    three_worth: float
    """The worth of a black three, kept as a safe discard for later."""
    long_meld: float
    """From this many cards, a meld gets a wild card even if that does not complete it."""
    spare_wilds: float
    """With more wild cards than this, the bot spends one even where it completes no book."""
    lead: float
    """The least estimated gain for which the bot goes out."""


class Position:
    def __init__(self, view: View, weights: Weights) -> None:
        taking = view.rules.move(TakeThePile)
        assert taking is not None
        self.view, self.weights, self.taking, self.table = view, weights, taking, view.table
        self.melding, self.needs = melding_of(view), building_of(view.rules).needs
        self.naturals, self.wilds = self.melding.sort(view.cards)
        self.opened, self.melds = open_melds(view), view.table.melds_of(view.seat)
        self.books = books_in(self.melds)
        self.next = view.table.left_of(view.seat)
        self.sides = list(dict.fromkeys(map(view.table.side_of, range(len(view.table.seats)))))
        self.their_melds = view.table.melds_of(self.next)
        self.pile = len(taking.taken(view.table))

    def value(self, card: Card) -> int:
        return self.view.rules.scoring.value(card)

    @cached_property
    def may_go_out(self) -> bool:
        return self.needs.are_met_by(self.books)

    @cached_property
    def is_ending(self) -> bool:
        """Whether cards that are held now may well be caught in the hand."""
        seats = self.table.seats
        if self.table.stock_count <= len(seats) * (1 + self.melding.closes_books):
            return True
        for side in self.sides:
            players = [seats[x] for x in side if x != self.view.seat]
            is_free = self.needs.are_met_by(books_in(self.table.melds_of(side[0])))
            is_free &= not any(each.foot_count for each in players)
            if is_free and any(each.card_count <= 3 for each in players):
                return True
        return False

    @cached_property
    def is_frozen(self) -> bool:
        return self.taking.is_frozen(self.view.rules, self.table, self.view.seat)

    @cached_property
    def unseen(self) -> Counter[str]:
        """By rank, the cards that nobody has been seen to hold."""
        return self._by_rank(self.view.rules.pack) - self._by_rank(self.view.cards_seen())

    def _by_rank(self, cards: Iterable[Card]) -> Counter[str]:
        wilds = self.melding.wilds
        return Counter(_WILD if x in wilds else x[0] for x in cards if x not in RED_THREES)

    @cached_property
    def kept_clean(self) -> list[TableMeld]:
        """The open melds that the side is counting on for its clean books."""
        clean = [x for x in self.opened.values() if not x.stand_ins and len(x.cards) < BOOK]
        clean.sort(key=lambda meld: (-len(meld.cards), -self.unseen[rank_of(meld)]))
        lacking = self.needs.clean - self.books.clean
        return clean[: lacking + 1] if lacking > 0 else []

    def chance_of_a_take(self, card: Card) -> float:
        """The chance that the next player takes the pile, with this card on top."""
        rank, seat = card[0], self.table.seats[self.next]
        if card in self.melding.wilds or rank == THREES:
            return 0
        is_frozen = self.taking.is_frozen(self.view.rules, self.table, self.next)
        theirs = [x for x in self.their_melds if rank_of(x) == rank and self.melding.is_open(x)]
        if theirs and not is_frozen:
            return 1
        if theirs and self.melding.flaw(rank, size_of(theirs[0]).plus(Size(3, 0))):
            return 0
        if not self.weights.counts_cards:
            thrown = sum(each[0] == rank and each != JOKER for each in self.table.discard_pile)
            return 0.3 / (1 + thrown)
        known = sum(each[0] == rank and each != JOKER for each in seat.picked_up)
        chance = self._chance_to_hold(rank, 2 - known)
        if not is_frozen:
            chance += 0.4 * (self._chance_to_hold(rank, 1 - known) - chance)
        if any(each[0] == rank and each != JOKER for each in seat.thrown[-3:]) and known < 2:
            chance /= 3
        # Cards that fit a meld are mostly laid off at once.
        return chance * (0.4 if theirs and known < 2 else 1) * (1 if seat.is_down else 0.6)

    def _chance_to_hold(self, rank: str, least: int) -> float:
        seat = self.table.seats[self.next]
        total, alike = self.unseen.total(), self.unseen[rank]
        hidden = min(seat.card_count - len(seat.picked_up), total)
        fewer = range(min(least, hidden + 1))
        ways = (comb(alike, n) * comb(total - alike, hidden - n) for n in fewer)
        return 1 - sum(ways) / comb(total, hidden)
