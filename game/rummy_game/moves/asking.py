"""Asking a partner before going out."""

from collections.abc import Iterator
from typing import Final

from rummy_game.commands import Answer, Ask
from rummy_game.events import By, Event, Next, PartnerAnswered, PartnerAsked, turn_of
from rummy_game.rules import Move, Rules, TimeLimit, View
from rummy_game.table import Table
from rummy_refusals import Refusal


class AskPartner(Move[Ask]):
    """A seat may ask once in its turn. Until it has a yes, it must keep two cards."""

    command = Ask
    begins_with = (PartnerAsked,)
    phases = ("draw", "play")

    def offer(self, view: View) -> Iterator[Ask]:
        if not view.table.question:
            yield Ask()

    def make(self, view: View, command: Ask, by: By) -> list[Event]:
        table, side = view.table, view.table.side_of(view.seat)
        if table.question:
            raise Refusal("wrong_phase", "You have asked already in this turn.")
        partner = next(seat for seat in table.clockwise_after(view.seat) if seat in side)
        return [PartnerAsked(view.seat, by, Next(view.seat, "ask", (partner,)))]

    def objections(self, rules: Rules) -> Iterator[str]:
        if not rules.has_partners:
            yield "with this number of seats there is no partner to ask"
        if not rules.allows(Answer):
            yield "a partner who is asked needs a way to answer"


class AnswerPartner(Move[Answer]):
    """The partner has a turn's time. Silence is a yes."""

    command = Answer
    begins_with = (PartnerAnswered,)
    phases = ("ask",)

    def offer(self, view: View) -> tuple[Answer, Answer]:
        return Answer(allow=True), Answer(allow=False)

    def make(self, view: View, command: Answer, by: By) -> list[Event]:
        asker, question = view.table.now.turn, view.table.question
        assert asker is not None and question is not None
        if by == "clock" and not command.allow:
            raise Refusal("forbidden", "Silence is a yes: the clock never says no.")
        return [PartnerAnswered(view.seat, by, command.allow, turn_of(asker, question.phase))]

    def time_limit(self, table: Table) -> TimeLimit | None:
        is_asked = table.now.phase in self.phases
        return TimeLimit(table.setup.turn_seconds, "phase") if is_asked else None

    def for_silence(self, table: Table) -> Answer | None:
        return Answer(allow=True) if table.now.phase in self.phases else None


ASK_BEFORE_GOING_OUT: Final = AskPartner(), AnswerPartner()


def needs_a_yes(view: View) -> bool:
    """Whether the seat in turn may not go out for want of its partner's yes."""
    question = view.table.question
    return view.rules.asks_partner and not (question and question.is_allowed)
