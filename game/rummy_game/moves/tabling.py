"""Laying cards on the table: new melds, and lay-offs on anyone's."""

from collections.abc import Collection, Iterator

from rummy_game.cards import Card, Cards, without
from rummy_game.commands import LayOff, Meld, Play
from rummy_game.events import By, Event, LaidOff, Melded
from rummy_game.moves import Move
from rummy_game.refusals import Refusal
from rummy_game.table import TableMeld
from rummy_game.views import View


class LayMeld(Move[Meld]):
    command = Meld
    phases = ("play",)

    def offer(self, view: View) -> Iterator[Meld]:
        return map(Meld, view.rules.melding.melds_in(view.cards))

    def make(self, view: View, command: Meld, by: By) -> list[Event]:
        view.check_holds(command.cards)
        kind, cards = view.rules.melding.arrange(command.cards)
        number = len(view.table.melds) + 1
        return [Melded(view.seat, by, number, cards, kind, cards, _earned(view, cards, cards))]


class LayOffCards(Move[LayOff]):
    command = LayOff
    phases = ("play",)

    def offer(self, view: View) -> Iterator[LayOff]:
        for meld in view.table.melds:
            for cards in view.rules.melding.lay_offs(meld, view.cards):
                for end in view.rules.melding.ends(meld, cards):
                    yield LayOff(meld.id, cards, end)

    def make(self, view: View, command: LayOff, by: By) -> list[Event]:
        view.check_holds(command.cards)
        meld, melding = meld_on_table(view, command.meld), view.rules.melding
        result = melding.extend(meld, command.cards, command.end)
        cards = without(result, meld.cards)
        end = command.end if command.end in melding.ends(meld, cards) else None
        points = _earned(view, cards, result)
        return [LaidOff(view.seat, by, meld.id, cards, meld.kind, result, points, end=end)]


def meld_on_table(view: View, number: int) -> TableMeld:
    if not 1 <= number <= len(view.table.melds):
        raise Refusal("invalid_lay_off", f"There is no meld {number} on the table.")
    return view.table.melds[number - 1]


def plays_with(view: View, card: Card, held: Collection[Card]) -> Iterator[Play]:
    """Every meld and lay-off of cards in `held` that uses `card`, whatever the phase."""
    melding = view.rules.melding
    yield from map(Meld, melding.melds_with(card, held))
    for meld in view.table.melds:
        first = meld.cards[0]
        if first[0] == card[0] if meld.kind == "set" else first[1] == card[1]:
            groups = melding.lay_offs(meld, held)
            yield from (LayOff(meld.id, cards) for cards in groups if card in cards)


def _earned(view: View, cards: Cards, meld: Cards) -> int:
    return sum(tally.points for tally in view.rules.scoring.for_tabling(view.seat, cards, meld))
