"""The job that moves for bots, and for people whose time has run out."""

import time
from typing import Final

import rummy_bots
from rummy_events import times
from rummy_events.chain import clock
from rummy_events.chain.fold import Game
from rummy_game.commands import Pass
from rummy_game.consequences import Outcome
from rummy_game.decide import decide
from rummy_game.view import view_of
from rummy_workers.context import context

# Long enough that RQ's cost per job is small, short enough that other games barely wait.
_SLICE_SECONDS: Final = 0.025


class _NothingOwed(Exception):
    pass


def play_owed(game_id: str, seq: int) -> None:
    """Make the moves owed after event `seq`.

    If the game has moved since, whoever moved it has called for the next job. Leaving then
    keeps duplicate jobs from multiplying.
    """
    ledger, queues = context().ledger, context().queues
    game = ledger.load(game_id)
    if game.seq != seq:
        return
    stop = time.monotonic() + _SLICE_SECONDS
    try:
        while clock.owed(game, times.now()) and time.monotonic() < stop:
            game = ledger.write(game_id, _owed_move).game
    except _NothingOwed:
        return
    ledger.project(game)
    queues.call_turn(game)


def _owed_move(game: Game) -> Outcome:
    owed = clock.owed(game, times.now())
    if owed is None:
        raise _NothingOwed
    seat, by = owed
    is_silence = by == "clock" and game.table.now.phase == "buy"
    command = Pass() if is_silence else rummy_bots.choose(view_of(game.state, seat))
    return decide(game.state, seat, command, by)
