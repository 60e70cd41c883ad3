"""The job that does what the server owes a game: bots' moves, and what the clock calls for."""

import time
from contextlib import suppress
from functools import partial

from rummy_events.ledger import duties
from rummy_events.store.uptime import Outages
from rummy_game.refusals import TooNew
from rummy_game.state import Outcome
from rummy_proof import times
from rummy_proof.chain.fold import Game
from rummy_workers.bot_time import SLICE_SECONDS
from rummy_workers.context import context


class _NothingOwed(Exception):
    pass


def play_next() -> None:
    """Make the moves owed to the line's first game. If that is too new, the sweeper calls again."""
    ledger, queues = context().ledger, context().queues
    if not (game_id := queues.line.next()):
        return
    with suppress(_NothingOwed, TooNew):
        game, outages = ledger.load(game_id), ledger.uptime.read()
        if not duties.is_owed(game, times.now(), outages):
            raise _NothingOwed
        if (booked := queues.bot_time.book(game_id)).wait:
            ledger.agenda.settle(game_id, game.seq, times.later(times.now(), booked.wait))
            return
        began = time.monotonic()
        while (
            duties.is_owed(game, times.now(), outages) and time.monotonic() < began + SLICE_SECONDS
        ):
            game = ledger.write(game_id, partial(_duty, outages)).game
        ledger.project(game)
        queues.bot_time.settle(booked, time.monotonic() - began)
        queues.call_turn(game, outages)


def _duty(outages: Outages, game: Game) -> Outcome:
    if outcome := duties.next_duty(game, times.now(), outages):
        return outcome
    raise _NothingOwed
