"""Finds the best way to meet a contract.

Going out is best, then tabling the most natural cards, then using the fewest wild cards. A wild
card that is kept can be laid off anywhere later, so none is used without a reason.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import Final, NamedTuple

from rummy_game.cards import JOKER, Cards, face_value, in_order, suit, without
from rummy_game.rules.contracts import Contract, find_melds, ways_to_use
from rummy_game.rules.melding import Melding
from rummy_game.rules.sets import SHORTEST_SET
from rummy_game.rules.wilds import most_wild, wild_among

# The most runs that a search tries, so that no hand can stall a process. Five times as many found
# nothing better in the benchmark's long suits. A hand larger than a deal plus three buys gets a
# tenth of this limit.
_EFFORT: Final = 4_000
_LARGEST_IN_PLAY: Final = 20


class _Merit(NamedTuple):
    goes_out: bool
    naturals: int
    wilds_kept: int
    points: int


@lru_cache(maxsize=512)
def best_melds(contract: Contract, melding: Melding, cards: Cards) -> tuple[Cards, ...] | None:
    if not (some := find_melds(contract, melding, cards)) or contract.uses_every_card:
        return some
    search = _Search(contract, melding, cards, some)
    for stand_ins in ways_to_use(wild_among(cards, melding.wilds)):
        search.stand_ins = stand_ins
        search.extend(without(cards, stand_ins), len(stand_ins), (), ())
    return search.best


class _Search:
    """In the melds that it builds, a joker marks each place for one of the `stand_ins`."""

    def __init__(
        self, contract: Contract, melding: Melding, cards: Cards, some: tuple[Cards, ...]
    ) -> None:
        self._contract, self._melding, self._cards = contract, melding, cards
        self._effort = _EFFORT if len(cards) <= _LARGEST_IN_PLAY else _EFFORT // 10
        self.stand_ins: Cards = ()
        self.best, self._merit = some, self._merit_of(some)

    def extend(
        self, left: Cards, wild: int, runs: tuple[Cards, ...], rungs: tuple[Cards, ...]
    ) -> None:
        wanted = self._contract.runs - len(runs)
        if not self._could_do_better(left, wanted):
            return
        if not wanted:
            for sets in self._sets(left, wild):
                self._consider((*sets, *runs))
            return
        for run, covered in self._runs(left, wild, wanted, rungs[-1] if rungs else ()):
            self._effort -= 1
            if self._effort < 0:
                return
            if not self._melding.runs.join_end_to_end(more := (*rungs, covered)):
                naturals = [card for card in run if card != JOKER]
                self.extend(without(left, naturals), wild - run.count(JOKER), (*runs, run), more)

    def _could_do_better(self, left: Cards, runs: int) -> bool:
        """An upper bound for pruning: at best, each remaining meld takes a whole suit or rank."""
        suits = sorted(Counter(map(suit, left)).values(), reverse=True)[:runs]
        ranks = sorted(Counter(card[0] for card in left).values(), reverse=True)
        stranded = max(len(left) - sum(suits) - sum(ranks[: self._contract.sets]), 0)
        if self._merit.goes_out and stranded > 1:
            return False
        ranked = sum(card in self._melding.wilds for card in left)
        naturals = len(self._cards) - len(wild_among(self._cards, self._melding.wilds))
        return stranded <= 1 or naturals - stranded + ranked >= self._merit.naturals

    def _runs(
        self, left: Cards, wild: int, wanted: int, before: Cards
    ) -> list[tuple[Cards, Cards]]:
        """Candidate runs, each with the rungs it covers. None is longer than `before`.

        Long runs with few wild cards come first.
        """
        held, alike, found = Counter(left), Counter(card[0] for card in left), []
        in_suit, shortest = Counter(map(suit, left)), self._melding.shortest_run
        for letter, ladder in self._melding.runs.ladders.items():
            longest = min(len(before) or self._melding.runs.longest, in_suit[letter] + wild)
            for size, start in product(range(shortest, longest + 1), range(len(ladder))):
                rungs = ladder[start : start + size]
                present = [card for card in rungs if card in held]
                spare = min(wild, most_wild(size)) - (size - len(present))
                if len(rungs) < size or spare < 0:
                    continue
                # A wild card replaces a held card only if another meld could use that card.
                sought = [
                    x for x in present if wanted > 1 or (self._contract.sets and alike[x[0]] > 1)
                ]
                for count in range(spare + 1):
                    for spared in combinations(sought, count):
                        run = tuple(x if x in held and x not in spared else JOKER for x in rungs)
                        found.append((run, rungs))
        return sorted(found, key=lambda each: each[0].count(JOKER) * 2 - len(each[0]))

    def _sets(self, left: Cards, wild: int) -> Iterator[tuple[Cards, ...]]:
        """Candidate sets, first with the fewest wild cards, then with more while they fit."""
        by_rank = {card[0]: in_order(x for x in left if x[0] == card[0]) for card in left}
        ranks = [rank for rank, alike in by_rank.items() if len(alike) > 1]
        for chosen in combinations_with_replacement(ranks, self._contract.sets):
            ways = (self._splits(by_rank[rank], count) for rank, count in Counter(chosen).items())
            for splits in product(*ways):
                sets = [each for split in splits for each in split]
                least = [(*x, *[JOKER] * (SHORTEST_SET - len(x))) for x in sets]
                if (spare := wild - sum(each.count(JOKER) for each in least)) < 0:
                    continue
                yield tuple(least)
                for number in (n for n, each in enumerate(least) for _ in range(self._room(each))):
                    if (spare := spare - 1) >= 0:
                        least[number] += (JOKER,)
                        yield tuple(least)

    def _splits(self, alike: Cards, count: int) -> Iterator[tuple[Cards, ...]]:
        """Ways to split a rank's cards into `count` sets, each with two or more natural cards."""
        if not count:
            yield ()
            return
        pool = alike if self._melding.suits_repeat else tuple(dict.fromkeys(alike))
        for size in range(len(pool), 1, -1)[: None if count > 1 else 1]:
            firsts = [pool[:size]] if self._melding.suits_repeat else combinations(pool, size)
            for first in firsts:
                yield from (
                    (first, *rest) for rest in self._splits(without(alike, first), count - 1)
                )

    def _room(self, meld: Cards) -> int:
        """How many more wild cards the set can take."""
        longest = 2 * (len(meld) - meld.count(JOKER)) - 1
        return (longest if self._melding.suits_repeat else min(longest, 4)) - len(meld)

    def _consider(self, marked: tuple[Cards, ...]) -> None:
        rest = iter(self.stand_ins)
        melds = tuple(tuple(next(rest) if x == JOKER else x for x in each) for each in marked)
        if (merit := self._merit_of(melds)) > self._merit and self._reads_as(melds):
            self.best, self._merit = melds, merit

    def _reads_as(self, melds: tuple[Cards, ...]) -> bool:
        """Whether the melds still meet the contract when the rules read them.

        A wild card that has a rank can make a meld read differently from how it was meant.
        """
        laid = [self._melding.sets.read(x, 0) or self._melding.runs.read(x, 0) for x in melds]
        runs = [meld.stands_for for meld in laid if meld and meld.kind == "run"]
        is_met = all(laid) and len(runs) == self._contract.runs
        return is_met and not self._melding.runs.join_end_to_end(runs)

    def _merit_of(self, melds: tuple[Cards, ...]) -> _Merit:
        used = [card for meld in melds for card in meld]
        naturals = [card for card in used if card not in self._melding.wilds]
        goes_out, points = len(used) >= len(self._cards) - 1, sum(map(face_value, naturals))
        return _Merit(goes_out, len(naturals), len(naturals) - len(used), points)
