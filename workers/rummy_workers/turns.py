"""The job that does what the server owes a game: bots' moves, and what the clock calls for."""

import time
from functools import partial
from typing import Final

from rummy_events import times
from rummy_events.chain.fold import Game
from rummy_events.ledger import duties
from rummy_events.store.uptime import Outages
from rummy_game.refusals import TooNew
from rummy_game.state import Outcome
from rummy_workers.context import context

# Long enough that RQ's cost per job is small, short enough that other games barely wait.
_SLICE_SECONDS: Final = 0.025


class _NothingOwed(Exception):
    pass


def play_next() -> None:
    """Make the moves owed to the line's first game. If that is too new, the sweeper calls again."""
    ledger, queues = context().ledger, context().queues
    if not (game_id := queues.line.next()):
        return
    try:
        game = ledger.load(game_id)
        stop, outages = time.monotonic() + _SLICE_SECONDS, ledger.uptime.read()
        while duties.is_owed(game, times.now(), outages) and time.monotonic() < stop:
            game = ledger.write(game_id, partial(_duty, outages)).game
    except (_NothingOwed, TooNew):
        return
    ledger.project(game)
    queues.call_turn(game, outages)


def _duty(outages: Outages, game: Game) -> Outcome:
    if outcome := duties.next_duty(game, times.now(), outages):
        return outcome
    raise _NothingOwed
