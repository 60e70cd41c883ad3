"""Checking what the server did to a game in play, besides moves. No card is needed for these."""

from rummy_game import absence
from rummy_game.events import ClockRestarted, GameStopped
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.game_records import GameRecord
from rummy_refusals import Refusal


def check_interruption(
    game: RecordedGame, record: GameRecord, event: ClockRestarted | GameStopped
) -> None:
    if isinstance(event, ClockRestarted):
        # A restart may only add time, and only while a clock is running.
        is_a_moment = times.respell(event.since) == event.since != ""
        if clock.running(game) and is_a_moment and game.timeline.turn < event.since <= record.at:
            return
        raise Fault(record.seq, "illegal_move", "No clock could be started again from that time.")
    try:
        absence.stop(game.table, event.by)
    except Refusal as refusal:
        detail = f"The {event.by} had no right to stop the game. {refusal.detail}"
        raise Fault(record.seq, "illegal_move", detail) from None
    if event.by == "clock" and record.at < (due := clock.stops_at(game) or ""):
        detail = f"The clock stopped the game at {record.at}, but its people had until {due}."
        raise Fault(record.seq, "early_clock", detail)
