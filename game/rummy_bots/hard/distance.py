"""How far a large hand is from being all in melds, in games that build melds in the hand.

The unit is one card that goes with nothing. A pair that needs a third costs less than two units.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Final, NamedTuple

from rummy_game.cards import JOKER, LADDERS, PACK, Card, Cards, without
from rummy_game.moves.discarding import throwable
from rummy_game.rules import View
from rummy_game.rules.deadwood import cards_of
from rummy_game.rules.groups import (
    SHORTEST,
    Arranger,
    around_the_first,
    groups_of,
    layers,
    pure_runs,
)
from rummy_game.rules.melding import Melding
from rummy_game.rules.wilds import most_wild

_MOST_COUNTED: Final = 80


class Costs(NamedTuple):
    pair: float
    """The cost of two cards that need a third."""
    scarcity: float
    """The pair's extra cost if no third card is left. It shrinks with each one that is left."""
    per_point: float
    """The cost of each point in an unmelded card."""
    wild: float
    """The cost of committing a wild card to a meld now."""
    pure_pair: float = 0
    """In a hand with no pure run, the cost of two cards that could start one."""
    pure_scarcity: float = 0
    no_pure_pair: float = 0
    no_second_run: float = 0
    per_count: float = 0
    """The cost of each point that the hand would lose if somebody declared now."""


class _Step(NamedTuple):
    """A use for the first card of a hand."""

    wild: int
    cards: int
    cost: float
    leaves_no_run: bool


class Distance:
    """Measures hands and caches the results. Use one for all the hands of a decision."""

    def __init__(
        self, view: View, costs: Costs, unseen: Mapping[Card, int], hope: Callable[[Card], float]
    ) -> None:
        """`hope` is a loose card's chance of finding a place on the table."""
        self._view, self._costs, self._unseen, self._hope = view, costs, unseen, hope
        self._melding, self._declares = view.rules.melding, view.rules.declares
        self._plain = Melding(self._melding.ace_high, ace_low=self._melding.ace_low)
        self._known: dict[tuple[int, int, int, bool], float] = {}
        self._arranger = Arranger(self._melding.wilds, view.rules.scoring.value)
        self._known_costs: dict[int, float] = {}
        self._steps: dict[tuple[int, int], list[_Step]] = {}

    def of(self, cards: Cards) -> float:
        if not self._declares:
            return self._of(cards, needs_a_run=False)
        count = min(self._arranger.least(cards).count, _MOST_COUNTED)
        return self._to_a_declaration(cards) + self._costs.per_count * count

    def _to_a_declaration(self, cards: Cards) -> float:
        if runs := list(pure_runs(cards)):
            return min(self._of(without(cards, run), needs_a_run=True) for run in runs)
        costs = self._costs
        pairs = (
            self._of(without(cards, pair), needs_a_run=True)
            + costs.pure_pair
            + costs.pure_scarcity / (1 + self._outs(pair))
            for pair in _towards_a_run(cards)
        )
        return min(self._of(cards, needs_a_run=True) + costs.no_pure_pair, min(pairs, default=99))

    def after_each_throw(self, view: View) -> dict[Card, float]:
        """The distance after each discard. Wild cards are tried only if there is no other."""
        allowed = list(throwable(view))
        naturals = [card for card in allowed if card not in self._melding.wilds]
        return {card: self.of(without(view.cards, (card,))) for card in naturals or allowed}

    def with_the_top(self) -> float:
        """The distance after taking the top discard and throwing the least useful card."""
        view, top = self._view, self._view.table.discard_pile[-1]
        choices = [card for card in view.cards if card not in self._melding.wilds] or view.cards
        return min(self.of((*without(view.cards, (x,)), top)) for x in dict.fromkeys(choices))

    def _of(self, cards: Cards, *, needs_a_run: bool) -> float:
        once, twice = layers(cards, self._melding.wilds)
        return self._least(
            once, twice, len(cards) - once.bit_count() - twice.bit_count(), needs_a_run
        )

    def _least(self, once: int, twice: int, wild: int, needs_a_run: bool) -> float:
        if not once:
            return self._costs.no_second_run * needs_a_run
        if (least := self._known.get(key := (once, twice, wild, needs_a_run))) is not None:
            return least
        least = 1000.0
        if (near := around_the_first(once)) not in self._steps:
            self._steps[near] = sorted(self._steps_from(*near))
        for gaps, used, cost, leaves_no_run in self._steps[near]:
            if gaps > wild:
                break
            rest = once & ~used | twice & used
            then = self._least(rest, twice & ~used, wild - gaps, needs_a_run and leaves_no_run)
            least = cost + then if cost + then < least else least
        self._known[key] = least
        return least

    def _steps_from(self, first: int, near: int) -> Iterator[_Step]:
        yield _Step(0, first, self._cost(first), True)
        for used, gaps, is_run in groups_of(first, near):
            if self._declares or _is_allowed(self._plain, used, gaps):
                # Try two wild cards only around a single card, which matters when a run is missing.
                if gaps < 2 or used == first:
                    yield _Step(gaps, used, self._costs.wild * gaps, not is_run)
                if gaps == 1 and used.bit_count() < SHORTEST:
                    yield _Step(0, used, self._cost(used), not is_run)

    def _cost(self, loose: int) -> float:
        """The cost of one loose card, or of two that need a third."""
        if loose not in self._known_costs:
            costs, (card, *other) = self._costs, (cards := cards_of(loose))
            cost = 1 + costs.per_point * sum(map(self._view.rules.scoring.value, cards))
            if other:
                cost += costs.pair - 1 + costs.scarcity / (1 + self._outs(cards))
            self._known_costs[loose] = cost if other else cost * (1 - self._hope(card))
        return self._known_costs[loose]

    def _outs(self, pair: Cards) -> int:
        return sum(self._unseen[card] for card in _thirds(self._plain, pair))


def _towards_a_run(cards: Cards) -> list[Cards]:
    return [pair for card in dict.fromkeys(cards) for pair in _ABOVE[card] if pair[1] in cards]


@cache
def _thirds(melding: Melding, pair: Cards) -> Cards:
    return tuple(card for card in PACK if any(melding.melds_in((*pair, card))))


@cache
def _is_allowed(melding: Melding, naturals: int, gaps: int) -> bool:
    """Whether the group is a legal meld on the table, given the limits on wild cards and aces."""
    cards = (*cards_of(naturals), *[JOKER] * gaps)
    wild = Melding(melding.ace_high, frozenset({JOKER}), ace_low=melding.ace_low)
    return gaps <= most_wild(len(cards)) and any(len(x) == len(cards) for x in wild.melds_in(cards))


_ABOVE: Final[dict[Card, list[Cards]]] = {JOKER: []} | {
    card: [(card, higher) for higher in ladder[place + 1 : place + SHORTEST]]
    for ladder in LADDERS.values()
    for place, card in enumerate(ladder[:-1])
}
