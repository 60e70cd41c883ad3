"""From a game's events to its figures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, TypeAlias

from rummy_game import events
from rummy_game.cards import Card
from rummy_game.commands import LayOff
from rummy_game.events import Fact
from rummy_game.evolve import evolve_table
from rummy_game.moves.discarding import throwable
from rummy_game.rulesets import rules_at, rules_of
from rummy_game.state import State
from rummy_game.table import Table
from rummy_game.view import view_of
from rummy_proof.fairness.chance import Count, total
from rummy_proof.fairness.figures import Feeding, Figures, Flow, Luck, Measure, joined
from rummy_proof.fairness.shapes import shapes_of

FactWithState: TypeAlias = tuple[State, Fact]
"""A fact, and the state just before it."""

_DECIMALS: Final = 3


def measure(table: Table, history: Iterable[FactWithState]) -> Figures:
    """The figures of a game. `history` must end between hands, and `table` is the table then.

    A hand that was resigned or stopped counts too. People give up on bad cards, so leaving those
    hands out would flatter their luck.
    """
    luck, feeding = _LuckCounter(table), _FeedingCounter(table)
    for before, (event, private) in history:
        match event:
            case events.HandDealt():
                luck.dealt(before.table, event, private)
            case events.StockDrawn():
                luck.drawn(before, event.seat, private.card)
            case events.CardTurned():
                luck.drawn(before, event.seat, event.card)
            case events.Discarded():
                feeding.thrown(before, event)
            case events.DiscardTaken():
                feeding.taken(before.table, event.seat, len(event.cards))
            case events.Arranged():
                feeding.taken(before.table, event.seat, 1)
            case events.StockReshuffled():
                feeding.reshuffled(before.table)
            case events.HandEnded():
                feeding.hand_ended(event.hand)
    players = tuple(seat.player for seat in table.seats)
    return Figures(table.setup.ruleset, players, tuple(luck.by_seat()), tuple(feeding.by_pair()))


class _LuckCounter:
    def __init__(self, table: Table) -> None:
        rules = rules_of(table.setup)
        self._shapes, self._melding = shapes_of(rules.melding, rules.pack), rules.melding
        self._may_lay_off = rules.allows(LayOff) or rules.arranges
        self._plays_on_own_melds = rules.builds_books or rules.arranges
        self._counts: list[dict[Measure, list[Count]]] = [defaultdict(list) for _ in table.seats]

    def dealt(self, table: Table, event: events.HandDealt, private: events.Private) -> None:
        wilds = rules_at(evolve_table(table, event)).melding.wilds
        for seat in table.people:
            counts = self._shapes.in_a_deal(hand := private.hands[seat])
            if event.cut:
                counts["wilds"] = self._shapes.wilds_beside_a_cut(hand, event.cut, wilds)
            for shape, count in counts.items():
                self._counts[seat][shape].append(count)

    def drawn(self, before: State, seat: int, drawn: Card) -> None:
        """Whatever the play so far, a fair stock is as likely to have any of its cards on top."""
        if seat not in before.table.people:
            return
        fitting, stock = self._shapes.fitting(before.hidden.hands[seat]), before.hidden.stock
        fitting.update(rules_at(before.table).melding.wilds)
        if self._may_lay_off:
            table = before.table
            melds = table.melds_of(seat) if self._plays_on_own_melds else table.melds
            fitting.update(*map(self._melding.openings, melds))
        odds = sum(card in fitting for card in stock) / len(stock)
        count = Count(int(drawn in fitting), odds, odds * (1 - odds))
        self._counts[seat]["fitting_draws"].append(count)

    def by_seat(self) -> Iterator[Luck]:
        for counts in self._counts:
            sums = {
                name: Count(seen, round(expected, _DECIMALS), round(variance, _DECIMALS))
                for name, (seen, expected, variance) in zip(
                    counts, map(total, counts.values()), strict=True
                )
                if expected
            }
            yield Luck(len(counts["pairs"]), len(counts["fitting_draws"]), sums)


class _FeedingCounter:
    def __init__(self, table: Table) -> None:
        rules = rules_of(table.setup)
        self._shapes = shapes_of(rules.melding, rules.pack)
        self._throwers: dict[int, int] = {}
        """The seat that threw each counted discard, by its place in the pile."""
        self._this_hand: dict[tuple[int, int], list[Flow]] = defaultdict(list)
        self._by_hand: dict[tuple[int, int], dict[int, Flow]] = defaultdict(dict)

    def thrown(self, before: State, event: events.Discarded) -> None:
        table, giver = before.table, event.seat
        is_stand_in = table.seats[giver].player is not None and event.by != "player"
        if is_stand_in or not event.next.to_act:
            return
        self._throwers[len(table.discard_pile)] = giver
        choices = list(throwable(view_of(before, giver)))
        for taker in _rivals(table, giver):
            fitting = self._shapes.fitting(before.hidden.hands[taker])
            blindly = sum(card in fitting for card in choices) / len(choices)
            fits = int(event.card in fitting)
            flow = Flow(discards=1, fitted=fits, surplus=fits - blindly)
            self._this_hand[giver, taker].append(flow)

    def taken(self, table: Table, taker: int, count: int) -> None:
        top = len(table.discard_pile)
        for place in range(top - count, top):
            giver = self._throwers.pop(place, None)
            if giver is not None and taker in _rivals(table, giver):
                self._this_hand[giver, taker].append(Flow(taken=1))

    def reshuffled(self, table: Table) -> None:
        giver = self._throwers.get(len(table.discard_pile) - 1)
        self._throwers = {} if giver is None else {0: giver}

    def hand_ended(self, hand: int) -> None:
        for pair, flows in self._this_hand.items():
            flow = joined(flows)
            self._by_hand[pair][hand] = flow._replace(hands=1, squares=flow.surplus**2)
        self._this_hand.clear()
        self._throwers.clear()

    def by_pair(self) -> Iterator[Feeding]:
        for (giver, taker), hands in sorted(self._by_hand.items()):
            flow = Flow._make(round(each, _DECIMALS) for each in joined(hands.values()))
            surplus, hand = max((each.surplus, hand) for hand, each in hands.items())
            yield Feeding(giver, taker, flow, hand, round(surplus, _DECIMALS))


def _rivals(table: Table, seat: int) -> list[int]:
    """The seats that an honest player would rather not feed. No other seat gets a flow."""
    side = table.side_of(seat)
    return [each for each in table.contenders if each not in side and not table.seats[each].dropped]
