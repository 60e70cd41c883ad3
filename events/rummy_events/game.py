"""A game at some event of its chain: the folded state, the head, and the clock."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import Struct

from rummy_events import times
from rummy_events.chain import GENESIS, Record, seal
from rummy_events.errors import DamagedGame
from rummy_events.times import Moment
from rummy_game.dealer import Outcome
from rummy_game.events import By, Discarded, Event, HandDealt
from rummy_game.evolve import begin, evolve
from rummy_game.state import State
from rummy_game.table import Table

_STARTS_CLOCK: Final = (HandDealt, Discarded)


class Game(Struct, frozen=True):
    state: State
    seq: int
    hash: str
    at: Moment
    clock_started: Moment

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def id(self) -> str:
        return self.state.table.id

    @property
    def bot_to_act(self) -> int | None:
        for seat in self.table.now.to_act:
            if self.table.seats[seat].is_played_by_bot:
                return seat
        return None

    @property
    def deadline(self) -> Moment | None:
        """When the clock may move for the people who must act. Bots have none."""
        table = self.table
        seconds = table.setup.turn_seconds
        if seconds is None or all(table.seats[seat].is_played_by_bot for seat in table.now.to_act):
            return None
        return times.later(self.clock_started, seconds)

    def owed(self, now: Moment) -> tuple[int, By] | None:
        """The seat for which the server must move, and in what capacity."""
        if (seat := self.bot_to_act) is not None:
            return seat, "bot"
        if (deadline := self.deadline) is not None and now >= deadline:
            return self.table.now.to_act[0], "clock"
        return None


class Written(Struct, frozen=True):
    """The events of one request, and the game just after them."""

    records: Sequence[Record]
    game: Game


def starts_clock(event: Event) -> bool:
    return isinstance(event, _STARTS_CLOCK)


def advance(before: Game | None, outcome: Outcome, now: Moment) -> Written:
    """Chain an outcome onto a game, or start one with it."""
    after, prev, at = (
        (before.seq, before.hash, max(now, before.at)) if before else (0, GENESIS, now)
    )
    records = seal(outcome.state.table.id, outcome.facts, after=after, prev=prev, at=at)
    running = before and not any(starts_clock(record.event) for record in records)
    started = before.clock_started if before and running else at
    return Written(records, Game(outcome.state, records[-1].seq, records[-1].hash, at, started))


def fold(before: Game | None, records: Iterable[Record]) -> Game | None:
    """The game after `records`, which follow `before` or start from the first event."""
    state, started = (before.state, before.clock_started) if before else (None, "")
    record = None
    for record in records:
        try:
            if state is None:
                state, started = begin(record.game, record.event, record.private), record.at
            else:
                state = evolve(state, record.event, record.private)
        except (ValueError, IndexError) as error:
            raise DamagedGame(record.game, record.seq, "does not fit the game") from error
        if starts_clock(record.event):
            started = record.at
    if record is None or state is None:
        return before
    return Game(state, record.seq, record.hash, record.at, started)
