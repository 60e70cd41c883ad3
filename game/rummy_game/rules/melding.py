"""What makes a set or a run, and what may be laid off on one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from rummy_game.cards import JOKER, RANKS, SUITS, Card, Cards, in_order, pack_of, spell, suit
from rummy_game.events import End
from rummy_game.melds import TableMeld
from rummy_game.rules.runs import Runs
from rummy_game.rules.sets import SHORTEST_SET, Sets
from rummy_game.rules.wilds import JOKERS, Wilds, most_wild, wild_among
from rummy_refusals import Refusal

_NUMBERS = {3: "three", 4: "four", 5: "five"}


@dataclass(frozen=True)
class Melding:
    """Wild cards are fewer than half of a new meld, and keep their places once laid."""

    ace_high: bool
    wilds: Wilds = frozenset()
    shortest_run: int = 3
    suits_repeat: bool = False
    """Whether a set may hold a suit twice. If not, it stops at four cards."""
    ace_low: bool = True
    round_the_corner: bool = False
    """Whether a run may wrap, as in K-A-2. An ace is then both high and low."""
    ranks: str = RANKS
    """The pack's ranks, from the ace up, in the order in which they make a run."""
    longest_run: int | None = None
    """None allows a whole suit."""

    builds_books: ClassVar[bool] = False
    """Whether melds are of one rank only, belong to a side, and grow into books."""

    @cached_property
    def sets(self) -> Sets:
        return Sets(self.wilds, self.suits_repeat)

    @cached_property
    def runs(self) -> Runs:
        lengths = self.shortest_run, self.longest_run or len(self.ranks)
        wraps = self.round_the_corner
        return Runs(self.wilds, self.ace_high, *lengths, self.ace_low, wraps, self.ranks)

    def objections(self, pack: Cards) -> Iterator[str]:
        ranks = self.ranks
        if ranks[:1] != "A" or not self.shortest_run <= len(ranks) == len({*ranks} & {*RANKS}):
            yield f"the ranks must be enough of {RANKS} for a run, each once and the ace first"
        elif len(pack) < len(SUITS) * len(ranks) or pack != pack_of(len(pack), ranks):
            yield "the pack must be whole packs and then jokers, with the melding's ranks"
        if JOKER in pack and JOKER not in self.wilds:
            yield "the pack has jokers, so they must be among the melding's wilds"
        if len({card[0] for card in self.wilds - JOKERS}) > 1:
            yield "besides the jokers, only one rank can be wild"
        if not (self.ace_low or self.ace_high):
            yield "an ace must be high or low"
        if self.shortest_run not in _NUMBERS:
            yield "the shortest run must be of three to five cards"
        if self.longest_run and (self.round_the_corner or self.longest_run < self.shortest_run):
            yield "the longest run cannot be below the shortest, or be set where runs wrap"

    def arrange(self, cards: Cards, number: int = 0) -> TableMeld:
        """Put a new meld in order, or refuse it."""
        if len(cards) < SHORTEST_SET:
            raise Refusal("invalid_meld", "A meld needs at least three cards.")
        if meld := self.sets.read(cards, number) or self.runs.read(cards, number):
            return meld
        raise Refusal("invalid_meld", self._why_not(cards))

    def placings(self, meld: TableMeld, cards: Cards) -> dict[End | None, TableMeld]:
        """Each result of laying off `cards` on `meld`, keyed by the `end` that asks for it."""
        if meld.kind == "set":
            return {None: grown} if (grown := self.sets.extended(meld, cards)) else {}
        ways = list(self.runs.extensions(meld, cards))
        plain = [way for way in ways if not _wild_ends(meld, way)]
        found: dict[End | None, TableMeld] = {}
        if plain or len(ways) == 1:
            found[None] = (plain or ways)[0]
        if len(ways) > 1 and "low" in _wild_ends(meld, ways[-1]):
            found["low"] = ways[-1]
        if len(ways) > 1 and "high" in _wild_ends(meld, ways[0]):
            found["high"] = ways[0]
        return found

    def ends(self, meld: TableMeld, cards: Cards) -> Iterable[End | None]:
        """The values of `end` that give different lay-offs. The cards must fit the meld."""
        return (None,) if self.wilds.isdisjoint(cards) else self.placings(meld, cards)

    def extend(
        self, meld: TableMeld, cards: Cards, end: End | None = None
    ) -> tuple[TableMeld, End | None]:
        """Lay off `cards` on `meld`. Returns the new meld, and `end` if it made a difference."""
        if not cards:
            raise Refusal("invalid_lay_off", "Choose the cards to lay off.")
        if not (found := self.placings(meld, cards)):
            detail = f"{spell(cards)} cannot be laid off on {spell(meld.cards)}."
            raise Refusal("invalid_lay_off", detail)
        if end in found:
            return found[end], end
        if end is None:
            detail = f"The {self._wild} fits both ends. Send `end`: low or high."
            raise Refusal("invalid_lay_off", detail)
        if None in found and end in (_wild_ends(meld, found[None]) or {end}):
            return found[None], None
        raise Refusal("invalid_lay_off", f"There is no room for the {self._wild} at the {end} end.")

    def melds_in(self, cards: Iterable[Card], longest: int | None = None) -> Iterator[Cards]:
        """Every distinct meld that can be made from `cards`, each in order."""
        held = in_order(cards)
        ranks = [card[0] for card in held if card != JOKER]
        alike = (rank for rank in dict.fromkeys(ranks) if ranks.count(rank) > 1)
        return self._melds(held, alike, SUITS, longest)

    def melds_with(self, card: Card, cards: Iterable[Card]) -> Iterator[Cards]:
        """The melds of `melds_in(cards)` that use `card`, found without trying the rest."""
        if card in self.wilds:
            melds = self.melds_in(cards)
        else:
            melds = self._melds(in_order(cards), card[0], suit(card))
        return (meld for meld in melds if card in meld)

    def openings(self, meld: TableMeld) -> set[Card]:
        """The cards that can be laid off on `meld` singly."""
        return (self.sets if meld.kind == "set" else self.runs).openings(meld)

    def lay_offs(self, meld: TableMeld, cards: Cards) -> Iterator[Cards]:
        """Every distinct group of `cards` that can be laid off on `meld` at once."""
        if self.openings(meld).isdisjoint(cards):
            return iter(())
        return (self.sets if meld.kind == "set" else self.runs).lay_offs(meld, cards)

    def _melds(
        self, held: Cards, ranks: Iterable[str], suits: str, longest: int | None = None
    ) -> Iterator[Cards]:
        for rank in ranks:
            yield from self.sets.within(held, rank)
        have, wild = set(held), wild_among(held, self.wilds)
        for each in suits:
            yield from self.runs.within(have, wild, each, longest or self.runs.longest)

    @property
    def _wild(self) -> str:
        return "joker" if self.wilds == JOKERS else "wild card"

    def _why_not(self, cards: Cards) -> str:
        if len(wild_among(cards, self.wilds)) > most_wild(len(cards)):
            return f"{self._wild.capitalize()}s must be fewer than half of a new meld."
        if self.longest_run and len(cards) > self.longest_run:
            return f"A run has {self.longest_run} cards at most. Lay these as two melds."
        a_set = "three or more of a rank" if self.suits_repeat else "one rank, different suits"
        a_run = "one suit, consecutive ranks"
        if self.shortest_run > SHORTEST_SET:
            a_run = f"{_NUMBERS[self.shortest_run]} or more of a suit, in a row"
        advice = f"Aces are {'high' if self.ace_high else 'low'}."
        if self.round_the_corner:
            advice = "A run may go round the corner."
        elif self.ace_high and self.ace_low:
            advice = "Aces are high or low, but no run wraps."
        if self.wilds:
            in_a_row = f"Name a run with a {self._wild} in order."
            advice = in_a_row if self.ace_high and self.ace_low else f"{advice} {in_a_row}"
        return f"{spell(cards)} is neither a set ({a_set}) nor a run ({a_run}). {advice}"


def _wild_ends(meld: TableMeld, grown: TableMeld) -> set[End]:
    """The ends of a run at which wild cards have been added."""
    if meld.kind == "set" or grown.cards == grown.stands_for:
        return set()
    low = grown.stands_for.index(meld.stands_for[0])
    added: dict[End, slice] = {"low": slice(low), "high": slice(low + len(meld.cards), None)}
    return {end for end, part in added.items() if grown.cards[part] != grown.stands_for[part]}
