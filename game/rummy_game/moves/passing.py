"""Passing: on the first upcard, or on an empty stock."""

from collections.abc import Iterator

from rummy_game.commands import Pass
from rummy_game.events import NOBODY, By, Event, Passed, turn_of
from rummy_game.moves import Move
from rummy_game.refusals import Refusal
from rummy_game.views import View


class PassOnUpcard(Move[Pass]):
    """The offer goes round to the dealer. If all pass, the first player must draw."""

    command = Pass
    phases = ("offer",)

    def offer(self, view: View) -> Iterator[Pass]:
        yield Pass()

    def make(self, view: View, command: Pass, by: By) -> list[Event]:
        following, is_last = view.table.left_of(view.seat), view.seat == view.table.dealer
        return [Passed(view.seat, by, turn_of(following, "draw" if is_last else "offer"))]


class PassToEndHand(Move[Pass]):
    command = Pass
    phases = ("draw",)

    def offer(self, view: View) -> Iterator[Pass]:
        if not view.table.stock_count:
            yield Pass()

    def make(self, view: View, command: Pass, by: By) -> list[Event]:
        if view.table.stock_count:
            raise Refusal("wrong_phase", "You may pass only when the stock is empty.")
        return [Passed(view.seat, by, NOBODY)]
