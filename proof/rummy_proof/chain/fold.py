"""A game at some event of its chain: the folded state, the head, and when things began."""

from typing import TypeAlias

from msgspec import Struct

from rummy_game.events import NOBODY, Event, Private
from rummy_game.evolve import begin, evolve, evolve_table
from rummy_game.state import Outcome, State
from rummy_game.table import Table
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import GENESIS, Step, Written, link
from rummy_proof.chain.timeline import Timeline
from rummy_proof.times import Moment


class RecordedGame(Struct, frozen=True, gc=False):
    state: State
    seq: int
    hash: str
    at: Moment
    timeline: Timeline

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def id(self) -> str:
        return self.state.table.id


GameStep: TypeAlias = Step[RecordedGame, Event, Private]
GameWrite: TypeAlias = Written[RecordedGame]


def advance(before: RecordedGame | None, outcome: Outcome, now: Moment) -> GameWrite:
    """Chain an outcome onto a game, or start one with it."""
    seq, prev, at = (before.seq, before.hash, max(now, before.at)) if before else (0, GENESIS, now)
    records = link(outcome.state.table.id, outcome.facts, after=seq, prev=prev, at=at)
    timeline, was = (
        (before.timeline, before.table.now)
        if before
        else (Timeline.at_the_start(records[0]), NOBODY)
    )
    for record in records:
        waiting = getattr(record.event, "next", was)
        timeline, was = timeline.after(record, was, waiting), waiting
    return Written(records, RecordedGame(outcome.state, record.seq, record.hash, at, timeline))


def after(game: RecordedGame | None, record: GameRecord) -> RecordedGame:
    """The game after one more event."""
    event, at = record.event, record.at
    if game is None:
        state = begin(record.stream, event, record.private)
        return RecordedGame(state, record.seq, record.hash, at, Timeline.at_the_start(record))
    return _moved(game, record, evolve(game.state, event, record.private))


def at_the_table(game: RecordedGame, record: GameRecord) -> RecordedGame:
    """The game after one more event, without its private part. Hidden cards are left unchanged."""
    return _moved(game, record, State(evolve_table(game.table, record.event), game.state.hidden))


def _moved(game: RecordedGame, record: GameRecord, state: State) -> RecordedGame:
    timeline = game.timeline.after(record, game.state.table.now, state.table.now)
    return RecordedGame(state, record.seq, record.hash, record.at, timeline)
