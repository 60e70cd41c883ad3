"""Finished hands, as text and score sheets for people, and as frames for clients to draw."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from rummy_game.cards import in_order
from rummy_game.consequences import tallies
from rummy_game.events import UNSCORED, Action, By, Ending, HandDealt, HandEnded
from rummy_game.narration import explain, narrate
from rummy_game.rules.scoring import Reason
from rummy_game.schema_types import BySeat, Card, Cards, Hash, SeatNumbers
from rummy_game.transfers import transfer_in
from rummy_proof.chain.fold import GameStep
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.wire import Moment
from rummy_proof.views.sheets import sheet_of
from rummy_proof.views.sheets.shapes import ScoreSheet
from rummy_proof.views.tables import GameView, face_up


class ToldEvent(Struct, frozen=True):
    seq: int
    at: Moment
    type: str
    seat: int | None
    by: By | None
    text: str


class Frame(ToldEvent, frozen=True):
    """An event, and the table after it with every card face up. A client can draw it without
    knowing the rules."""

    public_text: str
    """The `text`, with only what the other seats could see."""
    view: GameView


class Deal(Struct, frozen=True):
    seq: int
    dealer: int
    hands: list[Cards]
    upcard: Card | None
    stock: Cards
    seed: Hash
    cut: Card | None = None
    covered: Cards = ()
    feet: tuple[Cards, ...] = ()


class ScoreLine(Struct, frozen=True):
    seq: int
    seat: int
    points: int
    reason: Reason
    card: Card | None
    """Null for points that belong to no card, such as a bonus."""
    text: str

    example: ClassVar = {
        "seq": 12,
        "seat": 0,
        "points": 7,
        "reason": "tabled",
        "card": "7H",
        "text": "Seat 0 gets +7 for playing 7H.",
    }


class HandRecord(Struct, frozen=True):
    hand: int
    deal: Deal
    moves: list[ToldEvent]
    reason: Ending
    score_sheet: list[ScoreLine]
    """Each seat's lines add up to its `points`."""
    points: BySeat
    scores: BySeat
    rejoined: SeatNumbers = ()
    """The seats whose score was lowered to the highest of those left, so that they stay in."""
    sheet: ScoreSheet | UnsetType = UNSET
    """The same points, laid out for people. A dispute from an earlier release has none."""


@dataclass(frozen=True)
class FinishedHand:
    """A hand whose end has been read, so nothing made from it can show a live hand's cards."""

    dealt: HandDealt
    ended: HandEnded
    steps: list[GameStep]

    @property
    def number(self) -> int:
        return self.ended.hand

    def record(self) -> HandRecord:
        first = self.steps[0].record
        return HandRecord(
            hand=self.number,
            deal=Deal(
                seq=first.seq,
                dealer=self.dealt.dealer,
                hands=[in_order(cards) for cards in first.private.hands],
                upcard=self.dealt.upcard,
                cut=self.dealt.cut or None,
                covered=self.dealt.covered,
                feet=tuple(map(in_order, first.private.feet)),
                stock=first.private.stock,
                seed=self.ended.seed,
            ),
            moves=[_told(step.record) for step in self.steps[1:]],
            reason=self.ended.reason,
            score_sheet=self.score_sheet(),
            points=self.ended.points,
            scores=self.ended.scores,
            rejoined=self.ended.rejoined,
            sheet=self.sheet(),
        )

    def sheet(self) -> ScoreSheet:
        return sheet_of(self.steps, self.ended)

    def score_sheet(self) -> list[ScoreLine]:
        """A hand that was resigned or stopped has no lines."""
        if self.ended.reason in UNSCORED:
            return []
        return [
            ScoreLine(
                record.seq,
                tally.seat,
                tally.points,
                tally.reason,
                tally.card,
                explain(tally, has_a_partner=bool(self.dealt.sides)),
            )
            for record, before, _ in self.steps
            for tally in tallies(before.state, record.event)
        ]


def frames_of(steps: Iterable[GameStep]) -> list[Frame]:
    """A face-up frame for each step. Use this only on a hand whose seed has been revealed."""
    return [
        Frame(**asdict(_told(record)), public_text=narrate(record.event), view=face_up(game, {}))
        for record, _, game in steps
    ]


def finished_hands(history: Iterable[GameStep]) -> Iterator[FinishedHand]:
    """Group steps into finished hands. The last hand of a game also holds the game's end."""
    steps: list[GameStep] = []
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


def _told(record: GameRecord) -> ToldEvent:
    event, text = record.event, narrate(record.event, record.private.card)
    if isinstance(event, Action):
        return ToldEvent(record.seq, record.at, event.type, event.seat, event.by, text)
    seat = transfer.seat if (transfer := transfer_in(event)) else None
    return ToldEvent(record.seq, record.at, event.type, seat, None, text)
