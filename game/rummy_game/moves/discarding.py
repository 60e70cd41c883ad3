"""Ending a turn."""

from collections.abc import Iterable, Iterator

from rummy_game.cards import Card
from rummy_game.commands import Discard
from rummy_game.events import NOBODY, By, Discarded, Event, turn_of
from rummy_game.rules import Move, View
from rummy_refusals import Refusal


class DiscardCard(Move[Discard]):
    command = Discard
    begins_with = (Discarded,)
    phases = ("play",)

    def offer(self, view: View) -> Iterator[Discard]:
        return map(Discard, throwable(view))

    def make(self, view: View, command: Discard, by: By) -> list[Event]:
        check_throw(view, command.card)
        goes_out = len(view.cards) == 1 and not view.own.foot_count
        then = NOBODY if goes_out else turn_of(view.table.left_of(view.seat), "draw")
        return [Discarded(view.seat, by, command.card, then)]


def throwable(view: View) -> Iterable[Card]:
    cards, taken = dict.fromkeys(view.cards), view.table.just_taken
    if taken in cards and len(view.cards) > 1 and view.cards.count(taken) == 1:
        del cards[taken]
    return cards


def check_throw(view: View, card: Card) -> None:
    view.check_holds((card,))
    if card == view.table.just_taken and card not in throwable(view):
        raise Refusal(
            "cannot_discard_taken_card",
            f"You took {card} from the pile in this turn. Throw another.",
        )
