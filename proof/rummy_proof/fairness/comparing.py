"""How much more one player feeds another than their two styles explain.

A careless player feeds everybody, and everybody feeds a player who collects what others throw. So
the pair's surplus must exceed each of those effects, and the two together. Tables are compared only
if they have the same ruleset, number of seats and order of play.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import Final, Literal, NamedTuple, TypeAlias

from rummy_proof.fairness.figures import Feeding, Figures, Flow, joined

Order: TypeAlias = Literal["next", "later"]
_Kind: TypeAlias = tuple[str, int, Order]
_Pair: TypeAlias = tuple[str | None, str | None]

FEWEST_HANDS: Final = 30
_FEWEST_TO_COMPARE: Final = 10


class Comparison(NamedTuple):
    """A pair's feeding beside three baselines. Every field but `hands` is per discard."""

    hands: int
    surplus: float
    giver_to_others: float
    others_to_taker: float
    among_others: float
    error: float

    @property
    def excess(self) -> float:
        # The sum alone would blame the innocent wherever others feed each other.
        together = self.giver_to_others + self.others_to_taker - self.among_others
        return self.surplus - max(self.giver_to_others, self.others_to_taker, together)


def order_of(game: Figures, feeding: Feeding) -> Order:
    return "next" if (feeding.giver + 1) % len(game.players) == feeding.taker else "later"


class _Tables:
    """The flows at tables of one kind. All bots count as one player."""

    def __init__(self, flows: dict[_Pair, list[Flow]]) -> None:
        self.between = {pair: joined(each) for pair, each in flows.items()}
        self._all = joined(self.between.values())
        self._given: dict[str | None, list[Flow]] = defaultdict(list)
        self._got: dict[str | None, list[Flow]] = defaultdict(list)
        for (giver, taker), flow in self.between.items():
            self._given[giver].append(flow)
            self._got[taker].append(flow)

    def around(self, giver: str, taker: str) -> tuple[Flow, Flow, Flow, Flow]:
        """The four flows that `Comparison` lists. The flow from taker to giver is in none."""
        own, back = (self.between.get(x, Flow()) for x in ((giver, taker), (taker, giver)))
        given, got = joined(self._given[giver]).less(own), joined(self._got[taker]).less(own)
        return own, given, got, self._all.less(own, back, given, got)


class Flows:
    def __init__(self, games: Iterable[Figures]) -> None:
        flows: dict[_Kind, dict[_Pair, list[Flow]]] = defaultdict(lambda: defaultdict(list))
        for game in games:
            for each in game.feeding:
                kind = game.ruleset, len(game.players), order_of(game, each)
                flows[kind][game.players[each.giver], game.players[each.taker]].append(each.flow)
        self._kinds = {kind: _Tables(each) for kind, each in flows.items()}

    def between(self, giver: str, taker: str, order: Order) -> Flow:
        return joined(each.between.get((giver, taker), Flow()) for each in self._in(order))

    def compare(self, giver: str, taker: str, order: Order) -> Comparison | None:
        """Compare a pair with others. None if too few of their hands have a baseline."""
        kinds = [
            flows
            for flows in (each.around(giver, taker) for each in self._in(order))
            if flows[0].discards and min(x.hands for x in flows[1:]) >= _FEWEST_TO_COMPARE
        ]
        own = joined(flows[0] for flows in kinds)
        if own.hands < FEWEST_HANDS:
            return None
        rates, variance = [0.0] * 4, 0.0
        for flows in kinds:
            for place, flow in enumerate(flows):
                weight = flows[0].discards / own.discards / flow.discards
                rates[place] += weight * flow.surplus
                # Squares about zero, not about the mean, can only overstate the error.
                variance += weight**2 * max(flow.squares, 0)
        surplus, given, got, others = rates
        return Comparison(own.hands, surplus, given, got, others, sqrt(variance))

    def _in(self, order: Order) -> list[_Tables]:
        return [tables for kind, tables in self._kinds.items() if kind[-1] == order]
