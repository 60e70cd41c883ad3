"""The little that a tournament's audit needs of each game. Its moves are not kept."""

from typing import NamedTuple

from msgspec.structs import replace

from rummy_game import events
from rummy_game.results import Effect
from rummy_game.table import Table
from rummy_proof.audit.rulings import read_rulings
from rummy_proof.chain import clock
from rummy_proof.chain.export import Export
from rummy_proof.chain.fold import RecordedGame, after, at_the_table
from rummy_proof.times import Moment


class Point(NamedTuple):
    """A game as of one of its events."""

    seq: int
    hash: str
    table: Table
    waiting_since: Moment
    next_at: Moment | None
    """The time of the event after it, if there is one."""


class Outline(NamedTuple):
    created_at: Moment
    lobby: list[events.Event]
    """The events before the first deal."""
    points: dict[int, Point]
    """By `seq`, where a tournament could have recorded the game: its pauses, and its last event."""
    closed_by_host: tuple[Point, events.Event] | None
    """The host's stop or cancellation, with the game just before it."""
    effects: list[Effect] | None
    """Those of the operator's rulings. None if they cannot be read."""

    @property
    def last(self) -> Point:
        return self.points[max(self.points)]


def outline_of(export: Export) -> Outline:
    """The export must have passed its own audit."""
    first, *later = export.records
    game, lobby, points, closed = after(None, first), [first.event], {}, None
    is_between_batches = first.seq == first.last
    for record in later:
        event = record.event
        if is_between_batches and game.table.is_paused:
            points[game.seq] = _point(game, record.at)
        if isinstance(event, events.GameCancelled | events.GameStopped) and event.by == "host":
            closed = _point(game, record.at), event
        game, is_between_batches = at_the_table(game, record), record.seq == record.last
        if not game.table.hand:
            lobby.append(event)
    points[game.seq] = _point(game, None)
    rulings = read_rulings(export.rulings)
    effects = None if rulings is None else [each.effect for each in rulings]
    return Outline(first.at, lobby, points, closed, effects)


def _point(game: RecordedGame, next_at: Moment | None) -> Point:
    seats = tuple(replace(seat, picked_up=(), thrown=()) for seat in game.table.seats)
    without_cards = replace(game.table, seats=seats, discard_pile=(), melds=(), credits=())
    return Point(game.seq, game.hash, without_cards, clock.waiting_since(game), next_at)
