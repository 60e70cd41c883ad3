"""A game at some event of its chain: the folded state, the head, and the clock."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec import Struct

from rummy_events import times
from rummy_events.chain.records import GENESIS, Record, seal
from rummy_events.times import Moment
from rummy_game.consequences import Outcome
from rummy_game.events import NOBODY, By, Next
from rummy_game.evolve import begin, evolve, evolve_table
from rummy_game.rulesets import rules_of
from rummy_game.state import State
from rummy_game.table import Table

WAITING_SECONDS: Final = 24 * 60 * 60


class Game(Struct, frozen=True, gc=False):
    state: State
    seq: int
    hash: str
    at: Moment
    clock_started: Moment
    created_at: Moment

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
        is_buying = table.now.phase == "buy"
        seconds = rules_of(table.setup).buy_seconds if is_buying else table.setup.turn_seconds
        if table.now.phase == "play" and table.bids and table.bids[0].by == "clock":
            # The time had run out before the buy, and a buy gives none back.
            seconds = 0
        if seconds is None or all(table.seats[seat].is_played_by_bot for seat in table.now.to_act):
            return None
        return times.later(self.clock_started, seconds)

    @property
    def expires_at(self) -> Moment | None:
        """When a table that has not filled is cancelled."""
        is_waiting = self.table.status == "waiting"
        return times.later(self.created_at, WAITING_SECONDS) if is_waiting else None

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
    is_repeat: bool = False


class Step(NamedTuple):
    record: Record
    before: Game
    after: Game


def advance(before: Game | None, outcome: Outcome, now: Moment) -> Written:
    """Chain an outcome onto a game, or start one with it."""
    seq, prev, at = (before.seq, before.hash, max(now, before.at)) if before else (0, GENESIS, now)
    records = seal(outcome.state.table.id, outcome.facts, after=seq, prev=prev, at=at)
    started, waiting = (before.clock_started, before.table.now) if before else (at, NOBODY)
    for event, _ in outcome.facts:
        following = getattr(event, "next", waiting)
        started, waiting = at if _restarts_clock(waiting, following) else started, following
    head, created = records[-1], before.created_at if before else at
    return Written(records, Game(outcome.state, head.seq, head.hash, at, started, created))


def after(game: Game | None, record: Record) -> Game:
    """The game one event on."""
    event, at = record.event, record.at
    if game is None:
        return Game(begin(record.game, event, record.private), record.seq, record.hash, at, at, at)
    return _moved(game, record, evolve(game.state, event, record.private))


def at_the_table(game: Game, record: Record) -> Game:
    """The game one event on for somebody who lacks the private part: only the table moves."""
    return _moved(game, record, State(evolve_table(game.table, record.event), game.state.hidden))


def _moved(game: Game, record: Record, state: State) -> Game:
    started = record.at if _restarts_clock(game.table.now, state.table.now) else game.clock_started
    return Game(state, record.seq, record.hash, record.at, started, game.created_at)


def _restarts_clock(was: Next, now: Next) -> bool:
    """A draw and the play after it share one clock. Any other change starts a new one."""
    if was.turn != now.turn:
        return True
    return was.phase != now.phase and (now.phase != "play" or was.phase == "buy")
