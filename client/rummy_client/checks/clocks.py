"""Checks that the server's clock does not run out early, by this machine's own time.

The times in a record are the server's word. But the server cannot record a request before the
client sends it. So a time limit that starts after that request cannot run out until at least its
full length after the sending.
"""

import time
from typing import Final, NamedTuple, Self

from rummy_client.checks.findings import Wrong
from rummy_game import absence, events
from rummy_game.rulesets import rules_of
from rummy_game.sealing import reveal_seconds
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.game_records import GameRecord

# Tolerances. The clocks of an honest server's hosts differ a little, and the server does not notice
# a short jump in time.
_SLACK_SECONDS: Final = 2
_LEAST_SHARE: Final = 0.98


class Instant(NamedTuple):
    """A time by two clocks. Both must agree before the server is accused, because the wall clock
    can be put back and the monotonic one stands still while the machine sleeps."""

    wall: float
    monotonic: float

    @classmethod
    def now(cls) -> Self:
        return cls(times.epoch_seconds(times.now()), time.monotonic())

    def later(self, seconds: float) -> "Instant":
        return Instant(self.wall + seconds, self.monotonic + seconds)


class Clocks:
    def __init__(self, sent_at: dict[int, Instant]) -> None:
        """`sent_at` gives, by `seq`, when this process sent the request that caused that event."""
        self._sent_at = sent_at
        self._ran_out: dict[int, Instant] = {}
        self._started = self._started_before_asking = 0

    def follow(self, before: RecordedGame, record: GameRecord, after: RecordedGame) -> None:
        if wait := self._wait_behind(before, record.event):
            self._check(record.seq, *wait)
        # A restart after downtime only adds time, so the earlier start still counts.
        has_started = after.timeline.question != before.timeline.question
        if isinstance(record.event, events.PartnerAsked):
            self._started_before_asking = self._started
        if isinstance(record.event, events.PartnerAnswered):
            # The asker's clock goes on where it stood, so it has its whole time only from there.
            self._started = self._started_before_asking
        elif has_started and not isinstance(record.event, events.ClockRestarted):
            self._started = record.last

    def _wait_behind(self, game: RecordedGame, event: events.Event) -> tuple[int, int] | None:
        """If the clock caused `event`: the `seq` at which the wait began, and its seconds."""
        if getattr(event, "by", None) != "clock":
            return None
        table, departed = game.table, game.timeline.departed
        match event:
            case events.Resigned() if event.seat in departed:
                return departed[event.seat].seq, absence.patience_seconds(table)
            case events.GameStopped() if departed:
                return max(each.seq for each in departed.values()), absence.PAUSE_SECONDS
            case events.GameCancelled() if table.is_full:
                return self._started, reveal_seconds(table.setup)
            case events.Action() if event.seat in clock.waited_for(game):
                return self._started, rules_of(table.setup).time_limit(table).seconds or 0
        return None

    def _check(self, seq: int, started: int, seconds: int) -> None:
        known = (*self._sent_at.items(), *self._ran_out.items())
        if not (earlier := [instant for at, instant in known if at <= started]):
            return
        start = Instant(max(x.wall for x in earlier), max(x.monotonic for x in earlier))
        due = self._ran_out[seq] = start.later(seconds * _LEAST_SHARE)
        now = Instant.now()
        early = min(due.wall - now.wall, due.monotonic - now.monotonic)
        if early > _SLACK_SECONDS:
            detail = f"By this machine's own time, the clock acted at least {early:.0f} s early."
            raise Wrong(seq, "early_clock", detail)
