"""A game at some event of its chain: the folded state, the head, and when things began."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from msgspec import Struct

from rummy_events.chain.records import GENESIS, Record, link
from rummy_events.times import Moment
from rummy_game.events import NOBODY, Action, EntropyRevealed, Next, SeatTaken
from rummy_game.evolve import begin, evolve, evolve_table
from rummy_game.state import Outcome, State
from rummy_game.table import Table

_SIGNABLE: Final = (Action, EntropyRevealed)


class Began(NamedTuple):
    """The moments from which a clock may run. Which one does is for the rules to say.

    Before the first deal, `turn` is when a seat was last taken.
    """

    game: Moment
    turn: Moment
    phase: Moment

    def after(self, record: Record, was: Next, now: Next) -> "Began":
        if was.turn != now.turn or isinstance(record.event, SeatTaken):
            return Began(self.game, record.at, record.at)
        return self if was.phase == now.phase else Began(self.game, self.turn, record.at)


class Freshness(NamedTuple):
    """The events that a signature must have seen, so that it cannot be used twice or kept back."""

    asked: int
    """The one that put the present question."""
    answered: Mapping[int, int]
    """By seat, the end of its last signed batch."""

    def after(self, record: Record, was: Next, now: Next) -> "Freshness":
        event, (asked, answered) = record.event, self
        timed_out = isinstance(event, Action) and event.by == "clock" and event.seat == now.turn
        moved_on = was.turn != now.turn or was.phase != now.phase
        if moved_on or timed_out or isinstance(event, SeatTaken):
            asked = record.seq
        if isinstance(event, _SIGNABLE) and event.signed:
            answered = {**answered, event.seat: record.last}
        return Freshness(asked, answered)


class Game(Struct, frozen=True, gc=False):
    state: State
    seq: int
    hash: str
    at: Moment
    began: Began
    freshness: Freshness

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
    records = link(outcome.state.table.id, outcome.facts, after=seq, prev=prev, at=at)
    began, freshness, was = Began(at, at, at), Freshness(1, {}), NOBODY
    if before:
        began, freshness, was = before.began, before.freshness, before.table.now
    for record in records:
        waiting = getattr(record.event, "next", was)
        began, freshness = began.after(record, was, waiting), freshness.after(record, was, waiting)
        was = waiting
    return Written(records, Game(outcome.state, record.seq, record.hash, at, began, freshness))


def after(game: Game | None, record: Record) -> Game:
    """The game one event on."""
    event, at = record.event, record.at
    if game is None:
        state = begin(record.game, event, record.private)
        return Game(state, record.seq, record.hash, at, Began(at, at, at), Freshness(1, {}))
    return _moved(game, record, evolve(game.state, event, record.private))


def at_the_table(game: Game, record: Record) -> Game:
    """The game one event on for somebody who lacks the private part: only the table moves."""
    return _moved(game, record, State(evolve_table(game.table, record.event), game.state.hidden))


def _moved(game: Game, record: Record, state: State) -> Game:
    was, now = game.state.table.now, state.table.now
    began, freshness = game.began.after(record, was, now), game.freshness.after(record, was, now)
    return Game(state, record.seq, record.hash, record.at, began, freshness)
