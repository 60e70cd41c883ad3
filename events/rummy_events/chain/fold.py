"""A game at some event of its chain: the folded state, the head, and when things began."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from rummy_events.chain.records import GENESIS, Record, seal
from rummy_events.times import Moment
from rummy_game.consequences import Outcome
from rummy_game.events import NOBODY, Next
from rummy_game.evolve import begin, evolve, evolve_table
from rummy_game.state import State
from rummy_game.table import Table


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
