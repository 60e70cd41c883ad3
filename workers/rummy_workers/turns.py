"""The job that makes a game's due moves: bots' turns, and whatever a timeout calls for."""

import time
from contextlib import suppress
from functools import partial

from rummy_events.games import due_actions
from rummy_events.store.redis.uptime import Outages
from rummy_game.state import Outcome
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_refusals import TooNew
from rummy_workers.bot_time import SLICE_SECONDS
from rummy_workers.context import context


class _NothingOwed(Exception):
    pass


def play_next() -> None:
    """Make the moves due in the queue's first game.

    A game that is too new is left for the sweeper.
    """
    store, games, queues = context().store, context().games, context().queues
    if not (game_id := queues.fair_queue.next()):
        return
    with suppress(_NothingOwed, TooNew):
        game, outages = games.load(game_id), store.uptime.read()
        if not due_actions.is_owed(game, times.now(), outages):
            raise _NothingOwed
        if (booked := queues.bot_time.book(game_id)).wait:
            resume_at = times.later(times.now(), booked.wait)
            store.sweeper_schedule.settle(game_id, game.seq, resume_at)
            return
        began = time.monotonic()
        while (
            due_actions.is_owed(game, times.now(), outages)
            and time.monotonic() < began + SLICE_SECONDS
        ):
            game = games.write(game_id, partial(_due_action, outages)).head
        games.project(game)
        queues.bot_time.settle(booked, time.monotonic() - began)
        queues.call_turn(game, outages)


def _due_action(outages: Outages, game: RecordedGame) -> Outcome:
    if outcome := due_actions.next_action(game, times.now(), outages):
        return outcome
    raise _NothingOwed
