"""Finished hands, told for people and drawn for clients."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rummy_events.chain.fold import Step
from rummy_events.chain.records import Record
from rummy_events.views.tables import face_up
from rummy_game.cards import in_order
from rummy_game.consequences import tallies
from rummy_game.events import Action, HandDealt, HandEnded
from rummy_game.narration import explain, narrate


@dataclass(frozen=True)
class FinishedHand:
    """It exists only once its end has been read, so nothing made from it shows a live hand."""

    dealt: HandDealt
    ended: HandEnded
    steps: list[Step]

    @property
    def number(self) -> int:
        return self.ended.hand

    @property
    def was_stacked(self) -> bool:
        practice = self.steps[0].after.table.setup.practice
        return practice is not None and self.number <= len(practice.decks)

    def record(self) -> dict[str, Any]:
        deal = self.steps[0].record
        return {
            "hand": self.number,
            "deal": {
                "seq": deal.seq,
                "dealer": self.dealt.dealer,
                "hands": [in_order(cards) for cards in deal.private.hands],
                "upcard": self.dealt.upcard,
                "stock": deal.private.stock,
                "seed": self.ended.seed,
            },
            "moves": [_told(step.record) for step in self.steps[1:]],
            "reason": self.ended.reason,
            "score_sheet": self.score_sheet(),
            "points": self.ended.points,
            "scores": self.ended.scores,
        }

    def score_sheet(self) -> list[dict[str, Any]]:
        """Each seat's lines add up to its points. A hand ended by resignation has none."""
        if self.ended.reason == "resigned":
            return []
        return [
            {"seq": record.seq, **tally._asdict(), "text": explain(tally)}
            for record, before, _ in self.steps
            for tally in tallies(before.state, record.event)
        ]

    def frames(self) -> list[dict[str, Any]]:
        return [
            {**_told(record), "public_text": narrate(record.event), "view": face_up(game, {})}
            for record, _, game in self.steps
        ]


def finished_hands(history: Iterable[Step]) -> Iterator[FinishedHand]:
    """The last hand of a game also holds the game's end."""
    steps: list[Step] = []
    dealt = ended = None
    for step in history:
        event = step.record.event
        if isinstance(event, HandDealt):
            if dealt and ended:
                yield FinishedHand(dealt, ended, steps)
            steps, dealt, ended = [], event, None
        elif isinstance(event, HandEnded):
            ended = event
        steps.append(step)
    if dealt and ended:
        yield FinishedHand(dealt, ended, steps)


def _told(record: Record) -> dict[str, Any]:
    event = record.event
    seat, by = (event.seat, event.by) if isinstance(event, Action) else (None, None)
    return {
        "seq": record.seq,
        "at": record.at,
        "type": event.type,
        "seat": seat,
        "by": by,
        "text": narrate(event, record.private.card),
    }
