"""A game at some event of its chain: the folded state, the head, and when things began."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from rummy_events.chain.records import GENESIS, Record, seal
from rummy_events.times import Moment
from rummy_game.events import NOBODY, Next
from rummy_game.evolve import begin, evolve, evolve_table
from rummy_game.state import Outcome, State
from rummy_game.table import Table


class Began(NamedTuple):
    """The moments from which a clock may run. Which one does is for the rules to say."""

    game: Moment
    turn: Moment
    phase: Moment

    def after(self, was: Next, now: Next, at: Moment) -> "Began":
        if was.turn != now.turn:
            return Began(self.game, at, at)
        return self if was.phase == now.phase else Began(self.game, self.turn, at)


class Game(Struct, frozen=True, gc=False):
    state: State
    seq: int
    hash: str
    at: Moment
    began: Began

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
    began, waiting = (before.began, before.table.now) if before else (Began(at, at, at), NOBODY)
    for event, _ in outcome.facts:
        following = getattr(event, "next", waiting)
        began, waiting = began.after(waiting, following, at), following
    return Written(records, Game(outcome.state, records[-1].seq, records[-1].hash, at, began))


def after(game: Game | None, record: Record) -> Game:
    """The game one event on."""
    event, at = record.event, record.at
    if game is None:
        state = begin(record.game, event, record.private)
        return Game(state, record.seq, record.hash, at, Began(at, at, at))
    return _moved(game, record, evolve(game.state, event, record.private))


def at_the_table(game: Game, record: Record) -> Game:
    """The game one event on for somebody who lacks the private part: only the table moves."""
    return _moved(game, record, State(evolve_table(game.table, record.event), game.state.hidden))


def _moved(game: Game, record: Record, state: State) -> Game:
    began = game.began.after(game.table.now, state.table.now, record.at)
    return Game(state, record.seq, record.hash, record.at, began)
