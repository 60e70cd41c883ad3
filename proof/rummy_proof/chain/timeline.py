"""When turns, phases and absences began. The rules' own state has no times or `seq` numbers."""

from collections.abc import Mapping
from typing import Final, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from rummy_game import events
from rummy_game.events import OUT_OF_TURN, Next
from rummy_proof import times
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.times import Moment

_SIGNABLE: Final = (events.Action, events.EntropyRevealed)


class Point(NamedTuple):
    seq: int
    at: Moment


class Timeline(Struct, frozen=True, gc=False):
    created: Point
    turn: Moment
    """When the turn began. A clock runs from this or from `phase`, as the rules say. Before the
    first deal, it is when a seat was last taken."""
    phase: Moment
    is_renewed: bool
    """Whether the turn's clock has been started again since it last ran out."""
    question: int
    """The last `seq` of the batch that began the turn or a question, or restarted its clock."""
    asked: int
    """The oldest `seq` that a move's signature may name, so that none can be saved for later."""
    answered: Mapping[int, int]
    """By seat, the last `seq` of its latest signed batch, so no signature can be used twice."""
    departed: Mapping[int, Point]
    """By seat, when it last went away, resigned or was eliminated."""
    standstill: tuple[Moment, Moment] | None = None
    """When in this turn the seat began to wait for its partner's answer, and when that came."""

    @property
    def turn_clock(self) -> Moment:
        """When the turn's clock would have started, had it never stood still."""
        if not self.standstill or self.standstill[1] <= self.turn:
            return self.turn
        turn, asked, answered = map(times.epoch_milliseconds, (self.turn, *self.standstill))
        return times.from_milliseconds(turn + answered - max(asked, turn))

    @classmethod
    def at_the_start(cls, record: GameRecord) -> Self:
        at = record.at
        return cls(Point(record.last, at), at, at, False, record.last, record.seq, {}, {})

    def after(self, record: GameRecord, was: Next, now: Next) -> Self:
        """`was` and `now` are what the table waits for, before the record and after it."""
        moved, event = self._moved(record, was, now), record.event
        if isinstance(event, events.HandEnded) and event.eliminated:
            out = dict.fromkeys(event.eliminated, Point(record.last, record.at))
            return replace(moved, departed={**self.departed, **out})
        if isinstance(event, _SIGNABLE) and event.signed:
            return replace(moved, answered={**self.answered, event.seat: record.last})
        return moved

    def _moved(self, record: GameRecord, was: Next, now: Next) -> Self:
        event, at, seq, last = record.event, record.at, record.seq, record.last
        if was.turn != now.turn or isinstance(event, events.SeatTaken):
            fresh = replace(self, turn=at, phase=at, is_renewed=False, standstill=None)
            return replace(fresh, question=last, asked=seq)
        if isinstance(event, events.Resigned | events.WentAway):
            return replace(self, departed={**self.departed, event.seat: Point(last, at)})
        if isinstance(event, events.ClockRestarted):
            return replace(self.renewed(event.since), question=last)
        if isinstance(event, events.Returned) and event.seat in (now.turn, *now.to_act):
            return replace(self.renewed(at), question=last)
        timed_out = isinstance(event, events.Action) and (event.by, event.seat) == (
            "clock",
            now.turn,
        )
        # The draw that settles a buy is marked as the clock's if the clock declined for that seat.
        # That may have been long ago, so the draw is not a new timeout.
        is_renewed = self.is_renewed and not (timed_out and was.phase != "buy")
        if was.phase != now.phase:
            is_a_new_question = was.phase in OUT_OF_TURN or now.phase in OUT_OF_TURN
            return replace(
                self,
                phase=at,
                is_renewed=is_renewed,
                question=last if is_a_new_question else self.question,
                asked=seq,
                standstill=(self.phase, at) if was.phase == "ask" else self.standstill,
            )
        return replace(self, is_renewed=is_renewed, asked=seq) if timed_out else self

    def renewed(self, since: Moment) -> Self:
        turn, phase = max(self.turn, since), max(self.phase, since)
        return replace(self, turn=turn, phase=phase, is_renewed=True)
