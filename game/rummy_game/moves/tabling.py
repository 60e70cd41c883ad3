"""Laying cards on the table: new melds, and lay-offs on anyone's."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rummy_game.cards import Card, Cards, without
from rummy_game.commands import LayOff, Meld
from rummy_game.events import By, Event, LaidOff, Melded
from rummy_game.melds import TableMeld
from rummy_game.rules import Move, Rules, View
from rummy_refusals import Refusal


class LayMeld(Move[Meld]):
    command = Meld
    begins_with = (Melded,)
    phases = ("play",)
    is_the_way_out: ClassVar[bool] = True

    def offer(self, view: View) -> Iterator[Meld]:
        return map(Meld, view.rules.melding.melds_in(view.cards))

    def plays_with(self, view: View, card: Card) -> Iterator[Meld]:
        return map(Meld, view.rules.melding.melds_with(card, view.cards))

    def make(self, view: View, command: Meld, by: By) -> list[Event]:
        view.check_holds(command.cards)
        meld = view.rules.melding.arrange(command.cards, len(view.table.melds) + 1)
        return [melded(view, meld, by)]


class LayOffCards(Move[LayOff]):
    command = LayOff
    begins_with = (LaidOff,)
    phases = ("play",)

    def is_open_to(self, view: View) -> bool:
        return True

    def offer(self, view: View) -> Iterator[LayOff]:
        for meld in view.table.melds:
            yield from lay_offs(view, meld, view.rules.melding.lay_offs(meld, view.cards))

    def plays_with(self, view: View, card: Card) -> Iterator[LayOff]:
        melding = view.rules.melding
        for meld in view.table.melds if self.is_open_to(view) else ():
            part = 0 if meld.kind == "set" else 1
            if card in melding.wilds or card[part] == meld.stands_for[0][part]:
                groups = melding.lay_offs(meld, view.cards)
                yield from lay_offs(view, meld, (cards for cards in groups if card in cards))

    def make(self, view: View, command: LayOff, by: By) -> list[Event]:
        view.check_holds(command.cards)
        before = meld_on_table(view, command.meld)
        meld, end = view.rules.melding.extend(before, command.cards, command.end)
        cards = without(meld.cards, before.cards)
        points = _earned(view, cards, meld)
        told = (meld.id, cards, meld.kind, meld.cards, points, meld.to_record)
        return [LaidOff(view.seat, by, *told, end)]

    def objections(self, rules: Rules) -> Iterator[str]:
        if rules.knocks or rules.declares:
            yield "where one knocks or declares, no meld lies on the table to lay off on"


def melded(view: View, meld: TableMeld, by: By) -> Melded:
    points = _earned(view, meld.cards, meld)
    return Melded(view.seat, by, meld.id, meld.cards, meld.kind, meld.cards, points, meld.to_record)


def lay_offs(view: View, meld: TableMeld, groups: Iterable[Cards]) -> Iterator[LayOff]:
    """A command for each way in which each group fits."""
    for cards in groups:
        yield from (LayOff(meld.id, cards, end) for end in view.rules.melding.ends(meld, cards))


def meld_on_table(view: View, number: int) -> TableMeld:
    if not 1 <= number <= len(view.table.melds):
        raise Refusal("invalid_lay_off", f"There is no meld {number} on the table.")
    return view.table.melds[number - 1]


def _earned(view: View, cards: Cards, meld: TableMeld) -> int:
    return sum(tally.points for tally in view.rules.scoring.for_tabling(view.seat, cards, meld))
