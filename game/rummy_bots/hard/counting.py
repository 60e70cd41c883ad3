"""Counting cards: what is still out, who may hold it, and what each held card may come to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from math import fsum, prod
from typing import Final

from rummy_bots.hard.styles import Style
from rummy_game.cards import (
    JOKER,
    Card,
    Cards,
    face_value,
    in_order,
    of_rank,
    packs,
    spell,
    without,
)
from rummy_game.commands import LayOff
from rummy_game.melds import TableMeld
from rummy_game.rules import View
from rummy_game.rules.melding import Melding
from rummy_game.rules.wilds import NO_WILDS

# The chance of going out in one turn, by the number of cards held.
_GOES_OUT: Final = (1, 0.2, 0.2, 0.09, 0.06, 0.035, 0.02, 0.01)
# The chance that a wild card finds no meld, whatever else is held.
_WILD_STAYS: Final = 0.1


class CardCounter:
    def __init__(self, view: View, style: Style) -> None:
        self.view, self.style, self.table = view, style, view.table
        self.value, self.wilds = view.rules.scoring.value, view.rules.melding.wilds
        self.others = [view.table.seats[seat] for seat in view.table.clockwise_after(view.seat)]
        self._partners = _partners(view.rules.melding)

    @cached_property
    def unseen(self) -> dict[Card, int]:
        """Copies of each card that may be in the stock or in another hand."""
        unseen = _copies(self.view.rules.pack).copy()
        for card in self.view.cards_seen():
            unseen[card] -= 1
        return unseen

    @cached_property
    def danger(self) -> float:
        """The chance that the hand ends before this seat's next turn."""
        if self._draws_left < 1:
            return 1
        if self.view.rules.knocks or self.view.rules.declares:
            return min(0.03 * self.table.turns_finished / len(self.table.seats), 0.5)
        return 1 - prod(1 - _GOES_OUT[min(each.card_count, 7)] for each in self.others)

    @cached_property
    def holding(self) -> float:
        return self.style.holding + self.style.haste * self.danger

    def chances(self, cards: Cards, melds: Iterable[TableMeld]) -> "Prospects":
        return Prospects(self, cards, near_runs(melds, self.view.rules.melding))

    def arrives(self, card: Card) -> float:
        """The chance of getting hold of a card before the hand ends."""
        thrown = 1 + self.style.thrown_high * face_value(card) / 10
        return min(self.unseen[card] * self._reach * thrown, 0.9)

    def opens_up(self, between: Card) -> float:
        """The chance that somebody lays off the card `between` a run and a card that is held."""
        return min(len(self.others) * self.arrives(between), 0.8)

    def partners(self, card: Card) -> Sequence[tuple[Card, Card]]:
        """The pairs that make a meld with `card`."""
        return self._partners[card]

    def partners_both_ways(self, card: Card) -> Iterable[tuple[Card, Card]]:
        return (
            pair for one, other in self._partners[card] for pair in ((one, other), (other, one))
        )

    def feeds(self, card: Card) -> float:
        """The chance that the next player can use `card`."""
        if self.fits_the_table(card):
            return 1
        holds = self._next_holds
        return min(fsum(holds(one) * holds(other) for one, other in self.partners(card)), 1)

    def cost_of_feeding(self, card: Card) -> float:
        """The cost of a discard that the next player may use. It is higher if they lead the
        rivals."""
        sign = -1 if self.view.rules.finish.lowest_wins else 1
        standings = [sign * each.score for each in self.others]
        rivalry = 1.2 if standings[0] == max(standings) else 0.9
        feeds = 1 if card in self.wilds else self.feeds(card)
        return self.style.feeding * rivalry * feeds * self.melded(card)

    def melded(self, card: Card) -> float:
        return self.style.per_point * self.value(card) + self.style.per_card

    def fits_the_table(self, card: Card) -> bool:
        return card in self._lay_offs

    def why_throw(self, card: Card) -> str:
        if self.fits_the_table(card):
            return f"{card} fits a meld on the table, but it is the card that you can best spare."
        if companions := self._companions(card):
            return (
                f"{card} goes with {spell(companions)}, but it is the card that you can best spare."
            )
        return f"{card} fits nothing and would cost {self.value(card)}."

    def why_not_throw(self, card: Card, *, is_melded: bool = False) -> str:
        if self.fits_the_table(card):
            return f"{card} fits a meld on the table, so another player could use it."
        if is_melded:
            return f"{card} was part of a meld."
        if self.feeds(card) > 0.25:
            return f"The next player was likely to want {card}."
        if companions := self._companions(card):
            return f"{card} could still have made a meld with {spell(companions)}."
        return f"{card} was a cheap card to keep." if self.value(card) <= 5 else ""

    def _companions(self, card: Card) -> Cards:
        """The held cards that would meld with `card`, given a third that is held or may come."""
        rest = without(self.view.cards, (card,))
        pairs = self.partners_both_ways(card)
        found = {
            one for one, other in pairs if one in rest and (other in rest or self.unseen[other])
        }
        return in_order(found | {card} & set(rest if self.view.rules.melding.suits_repeat else ()))

    @cached_property
    def _lay_offs(self) -> set[Card]:
        melds = self.table.melds if self.view.rules.allows(LayOff) else ()
        return {card for meld in melds for card in openings(meld, self.view.rules.melding)}

    @cached_property
    def _draws_left(self) -> float:
        stock, empty = self.table.stock_count, self.view.rules.empty_stock
        again = (empty.reshuffles - self.table.reshuffles) * len(self.table.discard_pile)
        return (stock + again - empty.never_drawn) / len(self.table.seats)

    @cached_property
    def _total_unseen(self) -> int:
        return max(sum(self.unseen.values()), 1)

    @cached_property
    def _reach(self) -> float:
        shortest = min(each.card_count for each in self.others)
        turns = min(self._draws_left, self.style.turns * (shortest + 3) * (1 - self.danger))
        return max(turns, 0) / self._total_unseen

    def _next_holds(self, card: Card) -> float:
        """The chance that the next player holds `card`.

        Players lay off what they can. They tend to hold cards related to those that they took, and
        not to those that they threw.
        """
        seat = self.others[0]
        if card in seat.picked_up:
            return 1
        if not self.unseen[card] or card in self._lay_offs:
            return 0
        share = self.unseen[card] * (seat.card_count - len(seat.picked_up)) / self._total_unseen
        kin = _kin(card, self.view.rules.melding.ranks)
        if not kin.isdisjoint(seat.picked_up):
            return min(2 * share, 0.9)
        return share if kin.isdisjoint(seat.thrown[-4:]) else share / 2


class Prospects:
    """The chance that each loose card gets melded, and what the hand is worth without any one."""

    def __init__(self, count: CardCounter, cards: Cards, near: dict[Card, Card]) -> None:
        self._count, self._cards = count, cards
        # For each card: the chance that it stays loose, and each partner's factor in that.
        self._stays: dict[Card, float] = {}
        self._through: dict[Card, dict[Card, float]] = {}
        for card in cards:
            stays, through = _WILD_STAYS if card in count.wilds else 1.0, dict[Card, float]()
            for one, other in count.partners(card):
                held, wanted = (one, other) if one in cards else (other, one)
                if held in cards:
                    through[held] = through.get(held, 1) * (1 - count.arrives(wanted))
                else:
                    stays *= 1 - min(
                        count.style.lone * count.arrives(one) * count.arrives(other), 1
                    )
            if card in near:
                stays *= 1 - count.opens_up(near[card])
            self._stays[card], self._through[card] = stays * prod(through.values()), through

    @cached_property
    def worth(self) -> float:
        return fsum(self._worth(card, self._stays[card]) for card in self._cards)

    def worth_without(self, gone: Card) -> float:
        worth = self.worth - self._worth(gone, self._stays[gone])
        if self._cards.count(gone) == 1:
            for card in self._through[gone]:
                stays = self._stays[card]
                worth += self._worth(card, stays / self._through[card].get(gone, 1)) - self._worth(
                    card, stays
                )
        return worth

    def _worth(self, card: Card, stays: float) -> float:
        count = self._count
        return (1 - stays) * count.melded(card) - stays * count.holding * count.value(card)


@lru_cache(maxsize=4096)
def openings(meld: TableMeld, melding: Melding) -> frozenset[Card]:
    """The natural cards that can be laid off singly on a meld."""
    return frozenset(melding.openings(meld) - melding.wilds)


def near_runs(melds: Iterable[TableMeld], melding: Melding) -> dict[Card, Card]:
    """Each card that is two steps from the end of a run, and the card in between."""
    near = {}
    for run in (meld.stands_for for meld in melds if meld.kind == "run"):
        for end in (run[0], run[-1]):
            for one, other in _partners(melding)[end]:
                if one[1] == other[1] and one not in run and other not in run:
                    between, far = (one, other) if one in _kin(end, melding.ranks) else (other, one)
                    near[far] = between
    return near


@cache
def _copies(pack: Cards) -> dict[Card, int]:
    return {JOKER: 0, **Counter(pack)}


@cache
def _partners(melding: Melding) -> dict[Card, list[tuple[Card, Card]]]:
    pack = packs(1, ranks=melding.ranks)
    partners: dict[Card, list[tuple[Card, Card]]] = {card: [] for card in (*pack, JOKER)}
    plain = replace(melding, wilds=NO_WILDS, shortest_run=3, suits_repeat=False)
    for meld in plain.melds_in(pack, longest=3):
        if len(meld) == 3:
            for card in meld:
                one, other = (each for each in meld if each != card)
                partners[card].append((one, other))
    return partners


@cache
def _kin(card: Card, ranks: str) -> frozenset[Card]:
    """Cards of its rank, and its neighbours in its suit. An ace counts as both high and low."""
    beside = () if card == JOKER else Melding(ace_high=True, ranks=ranks).runs.beside(card)
    return frozenset({*of_rank(card[0]), *beside} - {card})
