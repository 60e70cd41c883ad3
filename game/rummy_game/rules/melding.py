"""What makes a set or a run, and what may be laid off on one.

A run is worked out on a suit's ladder, whose rungs go from the low ace up to the king,
and on to the high ace where that is allowed. A ladder has ends, so no run wraps.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, takewhile

from rummy_game.cards import RANKS, SUITS, Card, Cards, in_order, rank, spell, suit
from rummy_game.events import MeldKind
from rummy_game.refusals import Refusal
from rummy_game.table import TableMeld

SHORTEST = 3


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

    def extend(self, meld: TableMeld, cards: Cards) -> Cards:
        """The meld with `cards` laid off on it, or a refusal."""
        whole = meld.cards + cards
        result = self._as_run(whole, meld.cards) if meld.kind == "run" else _as_set(whole)
        if not cards or not result:
            raise Refusal(
                "invalid_lay_off",
                f"{spell(cards) or 'Nothing'} cannot be laid off on {spell(meld.cards)}.",
            )
        return result

    def melds_in(self, cards: Iterable[Card]) -> Iterator[Cards]:
        """Every distinct meld that can be made from `cards`, each in order."""
        held = in_order(set(cards))
        by_rank = defaultdict(list)
        for card in held:
            by_rank[card[0]].append(card)
        for alike in by_rank.values():
            for size in range(SHORTEST, len(alike) + 1):
                yield from combinations(alike, size)
        for first in held:
            ladder = self._ladders[suit(first)][rank(first) - 1 :]
            longest = _climb(ladder[: len(RANKS)], held)
            for size in range(SHORTEST, len(longest) + 1):
                # All thirteen ranks read both as A to K and as 2 to A, but are one meld.
                if size < len(RANKS) or longest == self._as_run(longest):
                    yield longest[:size]

    def lay_offs(self, meld: TableMeld, cards: Collection[Card]) -> Iterator[Cards]:
        """Every distinct group of `cards` that can be laid off on `meld` at once."""
        if meld.kind == "set":
            for card in (meld.cards[0][0] + each for each in SUITS):
                if card in cards and card not in meld.cards:
                    yield (card,)
            return
        ladder = self._ladders[suit(meld.cards[0])]
        start = rank(meld.cards[0]) - 1
        below = _climb(reversed(ladder[:start]), cards)
        above = _climb(ladder[start + len(meld.cards) :], cards)
        seen = {frozenset[Card]()}
        for down in range(len(below) + 1):
            for up in range(len(above) + 1):
                group = below[:down][::-1] + above[:up]
                if len(group) + len(meld.cards) <= len(RANKS) and frozenset(group) not in seen:
                    seen.add(frozenset(group))
                    yield group

    @cached_property
    def _ladders(self) -> dict[str, Cards]:
        rungs = RANKS + "A" if self.ace_high else RANKS
        return {each: tuple(rung + each for rung in rungs) for each in SUITS}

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


def _as_set(cards: Cards) -> Cards | None:
    one_rank = len({card[0] for card in cards}) == 1
    return in_order(cards) if one_rank and len(set(cards)) == len(cards) else None


def _climb(rungs: Iterable[Card], held: Collection[Card]) -> Cards:
    return tuple(takewhile(held.__contains__, rungs))
