"""Passing: on the first upcard, or on an empty stock."""

from collections.abc import Iterator

from rummy_game.commands import Pass, TakeDiscard
from rummy_game.events import NOBODY, By, Event, Passed, turn_of
from rummy_game.rules import Move, Rules, View
from rummy_game.rules.stock import PlayOnWhilePossible
from rummy_refusals import Refusal


class Passing(Move[Pass]):
    command = Pass
    begins_with = (Passed,)

    def offer(self, view: View) -> Iterator[Pass]:
        yield Pass(view.table.offer)


class PassOnUpcard(Passing):
    """Each hand opens with an offer of the upcard. If all pass, the first player must draw."""

    phases = ("offer",)
    opens_with = "offer"

    def make(self, view: View, command: Pass, by: By) -> list[Event]:
        following, is_last = view.table.left_of(view.seat), view.seat == view.table.dealer
        return [Passed(view.seat, by, turn_of(following, "draw" if is_last else "offer"))]

    def objections(self, rules: Rules) -> Iterator[str]:
        if not rules.allows(TakeDiscard):
            yield "the upcard cannot be offered with no way to take it"


class PassToEndHand(Passing):
    phases = ("draw",)

    def offer(self, view: View) -> Iterator[Pass]:
        if not view.table.stock_count:
            yield Pass()

    def make(self, view: View, command: Pass, by: By) -> list[Event]:
        if view.table.stock_count:
            raise Refusal("wrong_phase", "You may pass only when the stock is empty.")
        return [Passed(view.seat, by, NOBODY)]

    def objections(self, rules: Rules) -> Iterator[str]:
        if not isinstance(rules.empty_stock, PlayOnWhilePossible):
            yield "nobody can pass on an empty stock unless play goes on without one"
