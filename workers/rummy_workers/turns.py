"""The job that moves for bots, and for people whose time has run out."""

import time
from typing import Final

import rummy_bots
from rummy_events import times
from rummy_events.chain import clock
from rummy_events.chain.fold import Game
from rummy_game.decide import decide
from rummy_game.refusals import TooNew
from rummy_game.state import Outcome
from rummy_game.view import view_of
from rummy_workers.context import context

# Long enough that RQ's cost per job is small, short enough that other games barely wait.
_SLICE_SECONDS: Final = 0.025


class _NothingOwed(Exception):
    pass


def play_owed(game_id: str, seq: int) -> None:
    """Make the moves owed after event `seq`.

    If the game has moved since, whoever moved it has called for the next job. Leaving then
    keeps duplicate jobs from multiplying. For a game that is too new, the sweeper calls again.
    """
    ledger, queues = context().ledger, context().queues
    try:
        if (game := ledger.load(game_id)).seq != seq:
            return
        stop = time.monotonic() + _SLICE_SECONDS
        while clock.owed(game, times.now()) and time.monotonic() < stop:
            game = ledger.write(game_id, _owed_move).game
    except (_NothingOwed, TooNew):
        return
    ledger.project(game)
    queues.call_turn(game)


def _owed_move(game: Game) -> Outcome:
    owed = clock.owed(game, times.now())
    if owed is None:
        raise _NothingOwed
    seat, by = owed
    command = rummy_bots.choose(view_of(game.state, seat), by)
    return decide(game.state, seat, command, by, rummy_bots.mark_for(game.table, seat, by))
