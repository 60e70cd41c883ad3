"""A seat's costliest decisions in a finished hand, judged only on what it knew then."""

import re
from collections.abc import Iterator
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from rummy_bots.hard.advice import better_than
from rummy_game.commands import Command, Knock
from rummy_game.decide import command_behind
from rummy_game.events import Action, Resigned
from rummy_game.narration import narrate
from rummy_game.view import view_of
from rummy_proof.views.hands import FinishedHand

MARKS: Final = 5

# "You" and "they" take the same verbs, so only the pronouns change. The order matters: advice calls
# the opponent "they", and that must go before the reviewed seat becomes "they".
_PRONOUNS: Final = (
    (r"\bthey must\b", "the opponent must"),
    (r"\btheirs\b", "the other"),
    (r"\btheir (?!own)", "the opponent's "),
    (r"\b(against|for|to|brings|costs?|gives|help|leaves|lets) you\b", r"\1 them"),
    (r"\b([Hh]old|Keep) your\b", r"\1 the"),
    (r"\byou\b", "they"),
    (r"\bYou\b", "They"),
    (r"\byour\b", "their"),
    (r"\bYour\b", "Their"),
)


class Mark(Struct, frozen=True):
    """A decision, judged only on what the seat knew when it made it."""

    seq: int
    hand: int
    text: str
    played: Command
    better: Command
    cost: float
    """The hard bot's rough estimate of what the decision cost. It is used to rank the marks."""
    reason: str
    """What was played, what was better and why, in a player's words."""
    points: int | None = None
    """About how many points the decision cost on average, relative to the other seats. Null if that
    is unknown."""
    public_reason: str = ""
    """The `reason` for any other reader. It names the seat, and never says "you"."""


class Review(Struct, frozen=True):
    seat: int
    marks: list[Mark]
    """At most five. In the order played."""


def marks_in(hand: FinishedHand, seat: int) -> Iterator[Mark]:
    for (previous, *_), (record, before, _), (following, *_) in zip(
        hand.steps, hand.steps[1:], hand.steps[2:], strict=False
    ):
        event = record.event
        if not isinstance(event, Action) or isinstance(event, Resigned):
            continue
        # Only the first event of a batch was a decision.
        if event.seat != seat or event.by == "clock" or previous.last >= record.seq:
            continue
        made = _as_listed(
            command_behind(
                before.table, event, following.event if record.last > record.seq else None
            )
        )
        if made and (advice := better_than(view_of(before.state, seat), made)):
            told = narrate(event, record.private.card)
            better, cost, points, reason = advice
            yield Mark(
                seq=record.seq,
                hand=hand.number,
                text=told,
                played=made,
                better=better,
                cost=round(cost, 1),
                reason=reason,
                points=points,
                public_reason=told_of(seat, reason),
            )


def told_of(seat: int, reason: str) -> str:
    """Reword advice to a seat, which opens with what "You" did, as advice about that seat."""
    words = re.sub(r"^You\b", f"Seat {seat}", reason)
    for pattern, pronoun in _PRONOUNS:
        words = re.sub(pattern, pronoun, words)
    return words


def costliest(marks: list[Mark]) -> list[Mark]:
    """The few that matter most, in the order in which they were made."""
    # The same chance, missed turn after turn, is one mistake.
    worst = {_chance(mark): mark for mark in sorted(marks, key=lambda mark: mark.cost)}
    few = sorted(worst.values(), key=lambda mark: -mark.cost)[:MARKS]
    return sorted(few, key=lambda mark: mark.seq)


def _chance(mark: Mark) -> tuple[int, Command]:
    return mark.hand, getattr(mark.better, "play", None) or mark.better


def _as_listed(command: Command | None) -> Command | None:
    return replace(command, melds=None) if isinstance(command, Knock) else command
