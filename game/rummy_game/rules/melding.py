"""What makes a set or a run, and what may be laid off on one.

A run is worked out on a suit's ladder, whose rungs go from the low ace up to the king,
and on to the high ace where that is allowed. A ladder has ends, so no run wraps.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, takewhile
from typing import Final

from rummy_game.cards import RANKS, SUITS, Card, Cards, in_order, rank, spell, suit
from rummy_game.events import End, MeldKind
from rummy_game.refusals import Refusal
from rummy_game.table import TableMeld

SHORTEST: Final = 3
LADDERS: Final = {each: tuple(rung + each for rung in RANKS + "A") for each in SUITS}
_OF_RANK: Final = {each: tuple(each + mark for mark in SUITS) for each in RANKS}


@dataclass(frozen=True)
class Melding:
    ace_high: bool

    def arrange(self, cards: Cards) -> tuple[MeldKind, Cards]:
        """Put a new meld in order, or refuse it."""
        if len(cards) < SHORTEST:
            raise Refusal("invalid_meld", "A meld needs at least three cards.")
        if alike := _as_set(cards):
            return "set", alike
        if run := self._as_run(cards):
            return "run", run
        aces = "high or low, but no run wraps" if self.ace_high else "low"
        raise Refusal(
            "invalid_meld",
            f"{spell(cards)} is neither a set (one rank, different suits) "
            f"nor a run (one suit, consecutive ranks). Aces are {aces}.",
        )

    def extend(self, meld: TableMeld, cards: Cards, end: End | None = None) -> Cards:
        """The meld with `cards` laid off on it, or a refusal."""
        whole = meld.cards + cards
        result = self._as_run(whole, meld.cards) if meld.kind == "run" else _as_set(whole)
        if not cards or not result:
            raise misfit(meld, cards)
        return result

    def melds_in(self, cards: Iterable[Card]) -> Iterator[Cards]:
        """Every distinct meld that can be made from `cards`, each in order."""
        held = dict.fromkeys(in_order(cards))
        by_rank = defaultdict(list)
        for card in held:
            by_rank[card[0]].append(card)
        for alike in by_rank.values():
            for size in range(SHORTEST, len(alike) + 1):
                yield from combinations(alike, size)
        for first in held:
            ladder, start = self._ladders[suit(first)], rank(first) - 1
            if start + 2 < len(ladder) and ladder[start + 1] in held:
                yield from self._runs_from(_climb(ladder[start:], held), SHORTEST)

    def melds_with(self, card: Card, held: Collection[Card]) -> Iterator[Cards]:
        """Those of `melds_in(held)` that use `card`, without trying the rest."""
        alike = [each for each in _OF_RANK[card[0]] if each in held]
        for size in range(SHORTEST, len(alike) + 1):
            yield from (meld for meld in combinations(alike, size) if card in meld)
        ladder = self._ladders[suit(card)]
        for rung in (place for place in (rank(card) - 1, len(RANKS)) if card in ladder[place:][:1]):
            below, above = _climb(reversed(ladder[:rung]), held)[::-1], _climb(ladder[rung:], held)
            for start in range(len(below) + 1):
                yield from self._runs_from(
                    below[start:] + above, max(len(below) - start + 1, SHORTEST)
                )

    def _runs_from(self, longest: Cards, shortest: int) -> Iterator[Cards]:
        for size in range(shortest, min(len(longest), len(RANKS)) + 1):
            # All thirteen ranks read both as A to K and as 2 to A, but are one meld.
            if size < len(RANKS) or longest[:size] == self._as_run(longest[:size]):
                yield longest[:size]

    def ends(self, meld: TableMeld, cards: Cards) -> tuple[End | None, ...]:
        """The values of `end` that tell apart the ways to make a lay-off."""
        return (None,)

    def lay_offs(self, meld: TableMeld, cards: Collection[Card]) -> Iterator[Cards]:
        """Every distinct group of `cards` that can be laid off on `meld` at once."""
        if meld.kind == "set":
            for card in _OF_RANK[meld.cards[0][0]]:
                if card in cards and card not in meld.cards:
                    yield (card,)
            return
        ladder = self._ladders[suit(meld.cards[0])]
        start = rank(meld.cards[0]) - 1
        below = _climb(reversed(ladder[:start]), cards)
        above = _climb(ladder[start + len(meld.cards) :], cards)
        if not below and not above:
            return
        seen = {frozenset[Card]()}
        for down in range(len(below) + 1):
            for up in range(len(above) + 1):
                group = below[:down][::-1] + above[:up]
                if len(group) + len(meld.cards) <= len(RANKS) and frozenset(group) not in seen:
                    seen.add(frozenset(group))
                    yield group

    @cached_property
    def _ladders(self) -> dict[str, Cards]:
        return {each: LADDERS[each][: None if self.ace_high else -1] for each in SUITS}

    def _as_run(self, cards: Cards, tabled: Cards = ()) -> Cards | None:
        """An ace that fits either end goes high, unless it is already `tabled` low."""
        ladder = self._ladders.get(suit(cards[0]), ())
        wanted = set(cards)
        if len(wanted) == len(cards):
            for start in range(len(ladder) - len(cards), -1, -1):
                run = ladder[start : start + len(cards)]
                if wanted == set(run) and spell(tabled) in spell(run):
                    return run
        return None


def misfit(meld: TableMeld, cards: Cards) -> Refusal:
    if not cards:
        return Refusal("invalid_lay_off", "Choose the cards to lay off.")
    return Refusal("invalid_lay_off", f"{spell(cards)} cannot be laid off on {spell(meld.cards)}.")


def _as_set(cards: Cards) -> Cards | None:
    one_rank = len({card[0] for card in cards}) == 1
    return in_order(cards) if one_rank and len(set(cards)) == len(cards) else None


def _climb(rungs: Iterable[Card], held: Collection[Card]) -> Cards:
    return tuple(takewhile(held.__contains__, rungs))
