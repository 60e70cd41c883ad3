"""Contracts: whether melds meet one, and whether a hand can."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from typing import Final

from msgspec import Struct

from rummy_game.cards import JOKER, Card, Cards, in_order, suit, without
from rummy_game.rules.melding import Melding
from rummy_game.rules.sets import SHORTEST_SET
from rummy_game.rules.wilds import most_wild, picks, wild_among

_WILD: Final = JOKER
"""The search writes every card that stands in for another as a joker."""


class Contract(Struct, frozen=True):
    sets: int
    runs: int
    uses_every_card: bool = False

    def __str__(self) -> str:
        parts = ((self.sets, "set"), (self.runs, "run"))
        return " and ".join(f"{count} {name}{'s' * (count > 1)}" for count, name in parts if count)

    def objections(self, melding: Melding, held: int) -> Iterator[str]:
        """`held` is the size of a hand after its draw."""
        if min(self.sets, self.runs) < 0 or not self.sets + self.runs:
            yield "a contract needs a meld"
        elif self.sets * SHORTEST_SET + self.runs * melding.shortest_run > held:
            yield f"{held} cards cannot make {self}"
        elif self.uses_every_card and (self.sets or self.runs * melding.runs.longest < held):
            yield f"a contract that uses every card must be of runs alone, enough to hold {held}"


def find_melds(contract: Contract, melding: Melding, cards: Cards) -> tuple[Cards, ...] | None:
    """One way to meet the contract, if there is any.

    A wild card may have to stand in for a held card that another meld needs. That is rare, and
    multiplies the runs to try, so it is tried last.
    """
    wild = wild_among(cards, melding.wilds)
    for spare in (False, True)[: 1 + bool(wild)]:
        for stand_ins in ways_to_use(wild):
            hand = (*without(cards, stand_ins), *(_WILD,) * len(stand_ins))
            if found := _Search(contract, melding, spare).complete(hand, (), ()):
                rest = iter(stand_ins)
                return tuple(tuple(next(rest) if x == _WILD else x for x in each) for each in found)
    return None


def ways_to_use(wild: Cards) -> Iterator[Cards]:
    """Each choice of wild cards to use as stand-ins. One that has a rank may play as itself."""
    ranked = tuple(card for card in wild if card != JOKER)
    for count in range(len(ranked) + 1):
        yield from (without(wild, natural) for natural in picks(ranked, count))


@dataclass(frozen=True)
class _Search:
    contract: Contract
    melding: Melding
    spare: bool
    """Whether a wild card may stand in for one that is held."""

    def complete(
        self, left: Cards, runs: tuple[Cards, ...], rungs: tuple[Cards, ...]
    ) -> tuple[Cards, ...] | None:
        """`rungs` are what the `runs` so far stand for."""
        contract, sets = self.contract, self._sets_in(left)
        if sets is None or not (wanted := contract.runs - len(runs)):
            return None if sets is None or (contract.uses_every_card and left) else (*sets, *runs)
        find = self._runs_to_use_all if contract.uses_every_card else self._short_runs
        for run, covered in find(left, wanted):
            if self.melding.runs.join_end_to_end(more := (*rungs, covered)):
                continue
            if found := self.complete(without(left, run), (*runs, run), more):
                return found
        return None

    def _short_runs(self, cards: Cards, wanted: int) -> Iterator[tuple[Cards, Cards]]:
        """The short runs worth trying.

        A run need only be long enough to hold its wild cards, plus one card to avoid joining
        another run end to end.
        """
        held, wild, shortest = set(cards), cards.count(_WILD), self.melding.shortest_run
        longest = min(max(2 * wild + 2, shortest + 1), self.melding.runs.longest)
        for length in range(shortest, longest + 1):
            fewest = 0 if length <= shortest + 1 else most_wild(length)
            for ladder in self.melding.runs.ladders.values():
                for start in range(len(ladder) - length + 1):
                    rungs = ladder[start : start + length]
                    for run in _filled(rungs, held, fewest, wild, self.spare):
                        yield run, rungs

    def _runs_to_use_all(self, cards: Cards, wanted: int) -> Iterator[tuple[Cards, Cards]]:
        """Every card must go into some run, so pick one card and try only the runs that hold it."""
        wild, naturals = cards.count(_WILD), [card for card in cards if card != _WILD]
        suits, shortest = Counter(map(suit, naturals)), self.melding.shortest_run
        if not 0 < len(suits) <= wanted:
            return
        card = min(naturals, key=lambda each: suits[suit(each)])
        ladder, held = self.melding.runs.ladders[suit(card)], set(cards)
        longest = len(cards) - shortest * (wanted - 1)
        # If there are as many runs as suits, this run must take every card of its suit.
        must_take = suits[suit(card)] if len(suits) == wanted else 0
        least = max(longest, shortest) if wanted == 1 else shortest
        for length in range(least, min(longest, self.melding.runs.longest) + 1):
            for start in range(len(ladder) - length + 1):
                if card in (rungs := ladder[start : start + length]):
                    for run in _filled(rungs, held, 0, wild, self.spare and not must_take):
                        if card in run and length - run.count(_WILD) >= must_take:
                            yield run, rungs

    def _sets_in(self, cards: Cards) -> tuple[Cards, ...] | None:
        """The contract's sets, or None. Sets of three are enough, with one wild card at most."""
        if not self.contract.sets:
            return ()
        wild, by_rank = cards.count(_WILD), Counter(card[0] for card in cards if card != _WILD)
        ranks = [rank for rank, held in by_rank.most_common() if held + bool(wild) >= SHORTEST_SET]
        for chosen in combinations_with_replacement(ranks, self.contract.sets):
            sets = [
                each
                for rank, count in Counter(chosen).items()
                for each in self._sets_of(rank, count, cards)
            ]
            if len(sets) == len(chosen) and sum(_WILD in each for each in sets) <= wild:
                return tuple(sets)
        return None

    def _sets_of(self, rank: str, count: int, cards: Cards) -> list[Cards]:
        """`count` sets of one rank with the fewest wild cards. Empty if they cannot be made."""
        alike = in_order(card for card in cards if card[0] == rank and card != _WILD)
        if not self.melding.suits_repeat:
            alike = tuple(x for x, held in Counter(alike).items() for _ in range(min(held, count)))
        alike = alike[: count * SHORTEST_SET]
        if (short := count * SHORTEST_SET - len(alike)) > count:
            return []
        if not self.melding.suits_repeat:
            # Dealing the cards round the sets puts identical cards into different sets.
            return [(*alike[first::count], _WILD)[:SHORTEST_SET] for first in range(count)]
        rest = iter(alike)
        sizes = [SHORTEST_SET - (place < short) for place in range(count)]
        return [(*(next(rest) for _ in range(size)), _WILD)[:SHORTEST_SET] for size in sizes]


def _filled(rungs: Cards, held: set[Card], fewest: int, most: int, spare: bool) -> Iterator[Cards]:
    """The runs on these rungs that hold from `fewest` to `most` wild cards."""
    present = [card for card in rungs if card in held]
    missing = len(rungs) - len(present)
    most = min(most, most_wild(len(rungs)), most if spare else missing)
    for wild in range(max(fewest, missing), most + 1):
        for naturals in combinations(present, len(rungs) - wild):
            yield tuple([card if card in naturals else _WILD for card in rungs])
