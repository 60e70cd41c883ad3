"""Runs: cards of one suit in a row, worked out on the rungs of that suit's ladder."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise, permutations

from rummy_game.cards import Card, Cards, in_order, ladders_of, suit, without
from rummy_game.melds import TableMeld
from rummy_game.rules.wilds import Wilds, most_wild, picks, wild_among


@dataclass(frozen=True)
class Runs:
    wilds: Wilds
    ace_high: bool
    shortest: int
    longest: int
    ace_low: bool
    wraps: bool
    ranks: str

    @cached_property
    def ladders(self) -> dict[str, Cards]:
        """For runs that go round the corner, each suit is listed twice over."""
        part = slice(0 if self.ace_low else 1, None if self.ace_high else -1)
        whole = ladders_of(self.ranks).items()
        return {each: rungs[:-1] * 2 if self.wraps else rungs[part] for each, rungs in whole}

    def read(self, cards: Cards, number: int) -> TableMeld | None:
        """With a wild card, the cards must be named in order. Otherwise any order will do."""
        if not self.shortest <= len(cards) <= self.longest:
            return None
        windows = self._windows(cards)
        for named in (cards, cards[::-1]) if not self.wilds.isdisjoint(cards) else ():
            for rungs in windows:
                stand_ins = [card for card, due in zip(named, rungs, strict=True) if card != due]
                if self.wilds.issuperset(stand_ins) and len(stand_ins) <= most_wild(len(cards)):
                    return TableMeld(number, "run", named, rungs)
        wanted = set(cards)
        return next((TableMeld(number, "run", x, x) for x in windows if wanted == set(x)), None)

    def extensions(self, meld: TableMeld, cards: Cards) -> Iterator[TableMeld]:
        """Each way to add all of `cards` to the ends, from the highest placing to the lowest."""
        below, above = self._beyond(meld)
        if len(meld.cards) + len(cards) > self.longest:
            return
        for down in range(max(len(cards) - len(above), 0), min(len(below), len(cards)) + 1):
            rungs = below[:down][::-1] + above[: len(cards) - down]
            stand_ins = list(in_order(without(cards, [each for each in rungs if each in cards])))
            if self.wilds.issuperset(stand_ins):
                added = tuple(each if each in cards else stand_ins.pop(0) for each in rungs)
                yield TableMeld(
                    meld.id,
                    "run",
                    added[:down] + meld.cards + added[down:],
                    rungs[:down] + meld.stands_for + rungs[down:],
                )

    def within(
        self, held: Collection[Card], wild: Cards, of_suit: str, longest: int
    ) -> Iterator[Cards]:
        """Every new run of a suit. `wild` are the wild cards among `held`, duplicates included."""
        ladder = self.ladders[of_suit]
        for start in self._starts(self.shortest):
            if wild or ladder[start] in held:
                reach = _climb(ladder[start : start + longest], held, len(wild))
                for size in range(self.shortest, len(reach) + 1):
                    for run in self._filled(reach[:size], held, wild, most_wild(size)):
                        # A whole suit can be read from more than one rung, but is one meld.
                        if size < self.longest or getattr(self.read(run, 0), "cards", ()) == run:
                            yield run

    def beside(self, card: Card) -> list[Card]:
        """The cards next to `card` on its suit's ladder."""
        pairs = pairwise(self.ladders[suit(card)])
        return [other for pair in pairs for one, other in (pair, pair[::-1]) if one == card]

    def join_end_to_end(self, runs: Sequence[Cards]) -> bool:
        """The runs are given as the cards that they stand for."""
        rung = self.ranks.index
        return any(
            suit(low[0]) == suit(high[0]) and rung(low[0][0]) + len(low) == rung(high[0][0])
            for low, high in permutations(runs, 2)
        )

    def openings(self, meld: TableMeld) -> set[Card]:
        below, above = self._beyond(meld)
        return {*below[:1], *above[:1], *self.wilds} if len(meld.cards) < self.longest else set()

    def lay_offs(self, meld: TableMeld, held: Cards) -> Iterator[Cards]:
        wild = wild_among(held, self.wilds)
        below, above = (_climb(rungs, held, len(wild)) for rungs in self._beyond(meld))
        seen: set[Cards] = {()}
        for down in range(len(below) + 1):
            for up in range(min(len(above), self.longest - len(meld.cards) - down) + 1):
                for group in self._filled(below[:down][::-1] + above[:up], held, wild, len(wild)):
                    if (cards := in_order(group)) not in seen:
                        seen.add(cards)
                        yield group

    def _windows(self, cards: Cards) -> list[Cards]:
        """Where a run of these cards could lie. An ace that fits either end goes high."""
        suits = dict.fromkeys(suit(card) for card in cards if suit(card) in self.ladders)
        after_the_ace = self.ladders["C"].index(self.ranks[1] + "C")
        starts = sorted(self._starts(len(cards)), key=lambda start: start != after_the_ace)
        return [self.ladders[each][n : n + len(cards)] for each in suits for n in starts]

    def _starts(self, length: int) -> range:
        return range(min(len(self.ladders["C"]) - length + 1, len(self.ranks)))

    def _beyond(self, meld: TableMeld) -> tuple[Cards, Cards]:
        """The rungs below a run and those above it, each from the nearest."""
        ladder = self.ladders[suit(lowest := meld.stands_for[0])]
        above = ladder[(start := ladder.index(lowest)) + len(meld.cards) :]
        if self.wraps:
            gap = above[: self.longest - len(meld.cards)]
            return gap[::-1], gap
        return ladder[:start][::-1], above

    def _filled(
        self, rungs: Cards, held: Collection[Card], wild: Cards, most: int
    ) -> Iterable[Cards]:
        """Each way to cover the rungs, using up to `most` wild cards in their sorted order."""
        if not wild:
            return (rungs,)
        present, found = [card for card in rungs if card in held], dict[Cards, None]()
        for count in range(len(rungs) - len(present), min(most, len(wild), len(rungs)) + 1):
            for naturals in combinations(present, len(rungs) - count):
                for stand_ins in picks(without(wild, wild_among(naturals, self.wilds)), count):
                    rest = iter(stand_ins)
                    found[tuple([x if x in naturals else next(rest) for x in rungs])] = None
        return found


def _climb(rungs: Cards, held: Collection[Card], gaps: int) -> Cards:
    """The longest start of `rungs` in which at most `gaps` cards are not held."""
    for place, card in enumerate(rungs):
        if card not in held and (gaps := gaps - 1) < 0:
            return rungs[:place]
    return rungs
