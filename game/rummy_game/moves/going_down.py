"""Playing to a contract: going down, then laying off and swapping jokers."""

from collections.abc import Iterator
from dataclasses import dataclass

from rummy_game.cards import JOKER, in_order
from rummy_game.commands import GoDown, LayOff, SwapJoker, cards_in
from rummy_game.events import By, Event, JokerSwapped, WentDown
from rummy_game.melds import TableMeld
from rummy_game.moves.tabling import LayOffCards, lay_offs, meld_on_table, melded
from rummy_game.rules import Move, Rules, View
from rummy_game.rules.best_contract import best_melds
from rummy_game.rules.contracts import Contract
from rummy_game.table import Table
from rummy_refusals import Refusal, invalid


class GoingDown(Move[GoDown]):
    """Laying a seat's first melds all at once. There can be thousands of ways, so one is listed."""

    command = GoDown
    begins_with = (WentDown,)
    phases = ("play",)
    is_the_way_out = True
    lists_every_way = False


@dataclass(frozen=True)
class MeetContract(GoingDown):
    contracts: tuple[Contract, ...]
    """The contracts of hand 1, hand 2 and so on. The last one applies to all later hands."""

    def contract(self, table: Table) -> Contract:
        return self._in_hand(table.hand_as_played)

    def goal(self, table: Table, seat: int | None) -> str:
        contract = self.contract(table)
        return f"Go down with {contract}{', using every card' * contract.uses_every_card}."

    def offer(self, view: View) -> Iterator[GoDown]:
        if not view.own.is_down:
            melds = best_melds(self.contract(view.table), view.rules.melding, view.cards)
            if melds:
                yield GoDown(melds)

    def make(self, view: View, command: GoDown, by: By) -> list[Event]:
        if view.own.is_down:
            raise Refusal("wrong_phase", "You are down already, and may lay no new melds.")
        melds = arranged(view, command)
        contract = self.contract(view.table)
        runs = [meld.stands_for for meld in melds if meld.kind == "run"]
        if (len(melds) - len(runs), len(runs)) != (contract.sets, contract.runs):
            raise Refusal("contract_not_met", f"This hand's contract is {contract}.")
        if view.rules.melding.runs.join_end_to_end(runs):
            raise Refusal("contract_not_met", "Two runs of one suit may not join end to end.")
        if contract.uses_every_card and len(cards_in(command)) < len(view.cards):
            raise Refusal("contract_not_met", "In this hand the contract must use every card.")
        return going_down(view, melds, by)

    def objections(self, rules: Rules) -> Iterator[str]:
        if not self.contracts or not rules.hand_sizes:
            yield "each hand needs a contract"
            return
        if rules.melding.round_the_corner or not rules.melding.ace_low:
            yield "a contract's runs need an ace that may be low, and do not wrap"
        for hand in range(1, max(len(self.contracts), len(rules.hand_sizes)) + 1):
            yield from self._in_hand(hand).objections(rules.melding, rules.hand_size(hand) + 1)

    def _in_hand(self, hand: int) -> Contract:
        return self.contracts[min(hand, len(self.contracts)) - 1]


class LayOffOnceDown(LayOffCards):
    lists_every_way = False

    def is_open_to(self, view: View) -> bool:
        return _is_settled(view)

    def offer(self, view: View) -> Iterator[LayOff]:
        """Single cards only. Any larger lay-off can be made from these, one at a time."""
        for meld in view.table.melds if _is_settled(view) else ():
            fitting = in_order(view.rules.melding.openings(meld).intersection(view.cards))
            yield from lay_offs(view, meld, zip(fitting))

    def make(self, view: View, command: LayOff, by: By) -> list[Event]:
        _check_settled(view)
        return super().make(view, command, by)

    def objections(self, rules: Rules) -> Iterator[str]:
        return _needs_a_contract(self, rules)


class SwapForJoker(Move[SwapJoker]):
    command = SwapJoker
    begins_with = (JokerSwapped,)
    phases = ("play",)

    def offer(self, view: View) -> Iterator[SwapJoker]:
        for meld in view.table.melds if _is_settled(view) else ():
            for card, due in zip(meld.cards, meld.stands_for, strict=True):
                if card == JOKER and due in view.cards:
                    yield SwapJoker(meld.id, due)

    def make(self, view: View, command: SwapJoker, by: By) -> list[Event]:
        if command.card is None or command != SwapJoker(command.meld, command.card):
            raise invalid("card", "In this game a swap names one `card`, and no `cards` or `play`.")
        _check_settled(view)
        view.check_holds((command.card,))
        meld, card = meld_on_table(view, command.meld), command.card
        if command not in self.offer(view):
            raise Refusal("invalid_lay_off", f"No joker stands for {card} in a run at {meld.id}.")
        place = meld.stands_for.index(card)
        result = (*meld.cards[:place], card, *meld.cards[place + 1 :])
        return [JokerSwapped(view.seat, by, meld.id, card, result)]

    def objections(self, rules: Rules) -> Iterator[str]:
        yield from _needs_a_contract(self, rules)
        if JOKER not in rules.pack:
            yield "the pack has no joker to swap"


def arranged(view: View, command: GoDown) -> list[TableMeld]:
    view.check_holds(cards_in(command))
    numbered = enumerate(command.melds, len(view.table.melds) + 1)
    return [view.rules.melding.arrange(cards, number) for number, cards in numbered]


def going_down(view: View, melds: list[TableMeld], by: By) -> list[Event]:
    went_down = WentDown(view.seat, by, tuple(meld.cards for meld in melds))
    return [went_down, *(melded(view, meld, by) for meld in melds)]


def _needs_a_contract(move: object, rules: Rules) -> Iterator[str]:
    if not rules.move(MeetContract):
        yield f"{type(move).__name__} is for seats that are down, but there is no contract"


def _is_settled(view: View) -> bool:
    return view.own.down_in_turn not in (None, view.table.turns_finished)


def _check_settled(view: View) -> None:
    if not _is_settled(view):
        raise Refusal("contract_not_met", "You may do this only from the turn after you go down.")
