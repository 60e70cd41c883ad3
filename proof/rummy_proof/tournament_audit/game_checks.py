"""Comparing a sound game with its place in the tournament.

A game's export may be newer than the tournament's. So how a game ended is judged only at the event
that records it, by what the tournament knew then.
"""

from typing import Final, NamedTuple

from msgspec.structs import replace

from rummy_game import events, lobby
from rummy_proof import times
from rummy_proof.times import Moment
from rummy_proof.tournament_audit.outlines import Outline, Point
from rummy_proof.tournament_audit.referee import difference
from rummy_proof.tournament_audit.report import Code
from rummy_tournament import due, games
from rummy_tournament.events import Summary
from rummy_tournament.state import Game, Tournament

_ALLOWANCE_SECONDS: Final = 5
"""A game and its tournament may be written by two hosts, whose clocks differ a little."""


class Flaw(NamedTuple):
    code: Code
    detail: str
    """It goes on from the words "Game ID"."""


def flaw_in_setting(state: Tournament, game: str, set_at: Moment, outline: Outline) -> Flaw | None:
    asked, setup = games.table_for(state, game), outline.last.table.setup
    right = lobby.setting(games.ruleset_of(state), asked, state.id, setup.commitment)
    # A tournament can outlast an upgrade, so its games may be in any format from 2 on.
    right = replace(right, format=max(setup.format, 2))
    if setup != right:
        return Flaw("wrong_game", f"has {difference(right, setup)}.")
    if outline.created_at < times.later(set_at, -_ALLOWANCE_SECONDS):
        return Flaw("wrong_game", f"was created at {outline.created_at}, but set at {set_at}.")
    bots = lobby.first_bots(setup, asked.bots)
    if outline.lobby[1 : 1 + len(bots)] != bots:
        return Flaw("wrong_game", "does not begin with the bots that its table should have.")
    for event in outline.lobby[1 + len(bots) :]:
        if isinstance(event, events.SeatFreed) and event.by != "player":
            return Flaw("illegal_move", f"had seat {event.seat} freed, which no tournament does.")
        if isinstance(event, events.SeatTaken) and (
            event.bot or event.player != setup.reserved_for(event.seat)
        ):
            return Flaw("wrong_game", f"has somebody in seat {event.seat} who has no place there.")
    return None


def flaw_in_ending(
    state: Tournament, summary: Summary, recorded_at: Moment, outline: Outline
) -> Flaw | None:
    """`state` is the tournament just before it recorded `summary`."""
    point = outline.points.get(summary.seq)
    if not (
        point and point.hash == summary.hash and (point.table.is_over or point.table.is_paused)
    ):
        recorded = f"event {summary.seq}, with the hash {summary.hash[:64]}"
        return Flaw("wrong_game", f"does not end where the tournament recorded: at {recorded}.")
    if not point.table.is_over:
        flaw = _flaw_in_giving_up(state, point, recorded_at)
    else:
        flaw = outline.closed_by_host and _flaw_in_closing(state, outline, *outline.closed_by_host)
    right = games.summary_of(state, point.table, point.seq, point.hash, outline.lobby)
    if not flaw and summary != right:
        return Flaw("wrong_score", f"is recorded with {difference(right, summary)}.")
    return flaw or None


def flaw_in_rulings(game: Game, outline: Outline) -> Flaw | None:
    followed = [each.effect for each in game.rulings if each.by == "operator"]
    if outline.effects is None or followed == outline.effects[: len(followed)]:
        return None
    counted, given = (", ".join(map(str, x[:20])) or "none" for x in (followed, outline.effects))
    detail = f"has the operator's rulings as {given}, but the tournament has {counted}."
    return Flaw("wrong_game", detail)


def _flaw_in_closing(
    state: Tournament, outline: Outline, before: Point, event: events.Event
) -> Flaw | None:
    closing = due.closing(state, before.table, outline.lobby[: before.seq])
    verb = "cancelled" if isinstance(event, events.GameCancelled) else "stopped"
    if not closing or closing.event != event:
        return Flaw("illegal_move", f"was {verb} by the tournament, which had no cause to.")
    limit = times.later(before.waiting_since, closing.seconds)
    if closing.since != "now" and (before.next_at or "") < limit:
        detail = f"was {verb} at {before.next_at}, but its people had until {limit}."
        return Flaw("early_clock", detail)
    return None


def _flaw_in_giving_up(state: Tournament, point: Point, recorded_at: Moment) -> Flaw | None:
    """The game was recorded while it was paused."""
    closing = due.wait_for(state, point.table)
    if not closing or closing.event:
        return Flaw("wrong_game", "is recorded, but had not ended.")
    limit = times.later(point.waiting_since, closing.seconds)
    if min(recorded_at, point.next_at or recorded_at) < times.later(limit, -_ALLOWANCE_SECONDS):
        return Flaw("early_clock", f"is recorded as deserted, but its people had until {limit}.")
    return None
