"""Ending a turn."""

from collections.abc import Iterator

from rummy_game.cards import Card
from rummy_game.commands import Discard
from rummy_game.events import NOBODY, By, Discarded, Event, turn_of
from rummy_game.moves import Move
from rummy_game.refusals import Refusal
from rummy_game.views import View


class DiscardCard(Move[Discard]):
    command = Discard
    phases = ("play",)

    def offer(self, view: View) -> Iterator[Discard]:
        return (Discard(card) for card in dict.fromkeys(view.cards) if _may_throw(view, card))

    def make(self, view: View, command: Discard, by: By) -> list[Event]:
        view.check_holds((command.card,))
        if not _may_throw(view, command.card):
            raise Refusal(
                "cannot_discard_taken_card",
                f"You took {command.card} from the pile in this turn. Throw another card.",
            )
        goes_out = len(view.cards) == 1
        following = NOBODY if goes_out else turn_of(view.table.left_of(view.seat), "draw")
        return [Discarded(view.seat, by, command.card, following)]


def _may_throw(view: View, card: Card) -> bool:
    return card != view.table.just_taken or len(view.cards) == 1 or view.cards.count(card) > 1
