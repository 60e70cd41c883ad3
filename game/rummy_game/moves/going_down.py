"""Playing to a contract: going down, then laying off and swapping jokers."""

from collections.abc import Iterator
from dataclasses import dataclass

from rummy_game.cards import JOKER
from rummy_game.commands import GoDown, LayOff, SwapJoker
from rummy_game.events import By, Event, JokerSwapped, Melded, WentDown
from rummy_game.moves import Move
from rummy_game.moves.tabling import LayOffCards, meld_on_table
from rummy_game.refusals import Refusal
from rummy_game.rules.contracts import Contract, find_melds, join_end_to_end
from rummy_game.rules.wild import stands_for
from rummy_game.table import Table
from rummy_game.views import View


@dataclass(frozen=True)
class MeetContract(Move[GoDown]):
    command = GoDown
    phases = ("play",)

    contracts: tuple[Contract, ...]

    def contract(self, table: Table) -> Contract:
        return self.contracts[max(table.hand, 1) - 1]

    def offer(self, view: View) -> Iterator[GoDown]:
        """One way to go down. There can be thousands."""
        if not view.own.is_down and (melds := find_melds(self.contract(view.table), view.cards)):
            yield GoDown(melds)

    def make(self, view: View, command: GoDown, by: By) -> list[Event]:
        if view.own.is_down:
            raise Refusal("wrong_phase", "You are down already, and may lay no new melds.")
        named = tuple(card for meld in command.melds for card in meld)
        view.check_holds(named)
        contract, melds = (
            self.contract(view.table),
            list(map(view.rules.melding.arrange, command.melds)),
        )
        runs = [cards for kind, cards in melds if kind == "run"]
        if (len(melds) - len(runs), len(runs)) != (contract.sets, contract.runs):
            raise Refusal("contract_not_met", f"This hand's contract is {contract}.")
        if join_end_to_end(runs):
            raise Refusal("contract_not_met", "Two runs of one suit may not join end to end.")
        if contract.uses_every_card and len(named) < len(view.cards):
            raise Refusal("contract_not_met", "In this hand the contract must use every card.")
        return [
            WentDown(view.seat, by, tuple(cards for _, cards in melds)),
            *(
                Melded(view.seat, by, number, cards, kind, cards, points=0)
                for number, (kind, cards) in enumerate(melds, len(view.table.melds) + 1)
            ),
        ]


class LayOffOnceDown(LayOffCards):
    def offer(self, view: View) -> Iterator[LayOff]:
        return super().offer(view) if _is_settled(view) else iter(())

    def make(self, view: View, command: LayOff, by: By) -> list[Event]:
        _check_settled(view)
        return super().make(view, command, by)


class SwapForJoker(Move[SwapJoker]):
    command = SwapJoker
    phases = ("play",)

    def offer(self, view: View) -> Iterator[SwapJoker]:
        for meld in view.table.melds if _is_settled(view) else ():
            if meld.kind == "run" and JOKER in meld.cards:
                for card, natural in zip(meld.cards, stands_for(meld.cards), strict=True):
                    if card == JOKER and natural in view.cards:
                        yield SwapJoker(meld.id, natural)

    def make(self, view: View, command: SwapJoker, by: By) -> list[Event]:
        _check_settled(view)
        view.check_holds((command.card,))
        meld, card = meld_on_table(view, command.meld), command.card
        if command not in self.offer(view):
            raise Refusal("invalid_lay_off", f"No joker stands for {card} in a run at {meld.id}.")
        place = stands_for(meld.cards).index(card)
        result = (*meld.cards[:place], card, *meld.cards[place + 1 :])
        return [JokerSwapped(view.seat, by, meld.id, card, result)]


def _is_settled(view: View) -> bool:
    return view.own.down_in_turn not in (None, view.table.turns_finished)


def _check_settled(view: View) -> None:
    if not _is_settled(view):
        raise Refusal("contract_not_met", "You may do this only from the turn after you go down.")
