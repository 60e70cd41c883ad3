"""Laying cards on the table: new melds, and lay-offs on anyone's."""

from collections.abc import Iterator

from rummy_game.cards import Cards, without
from rummy_game.commands import LayOff, Meld, Play
from rummy_game.events import By, Event, LaidOff, Melded
from rummy_game.moves import Move
from rummy_game.refusals import Refusal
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
                yield LayOff(meld.id, cards)

    def make(self, view: View, command: LayOff, by: By) -> list[Event]:
        view.check_holds(command.cards)
        if not 1 <= command.meld <= len(view.table.melds):
            raise Refusal("invalid_lay_off", f"There is no meld {command.meld} on the table.")
        meld = view.table.melds[command.meld - 1]
        result = view.rules.melding.extend(meld, command.cards)
        cards = without(result, meld.cards)
        points = _earned(view, cards, result)
        return [LaidOff(view.seat, by, meld.id, cards, meld.kind, result, points)]


def plays(view: View) -> list[Play]:
    """Every meld and lay-off that the view's cards allow, whatever the phase."""
    return [*LayMeld().offer(view), *LayOffCards().offer(view)]


def make_play(view: View, play: Play, by: By) -> list[Event]:
    if isinstance(play, Meld):
        return LayMeld().make(view, play, by)
    return LayOffCards().make(view, play, by)


def _earned(view: View, cards: Cards, meld: Cards) -> int:
    return sum(tally.points for tally in view.rules.scoring.for_tabling(view.seat, cards, meld))
