"""Fires clocks, and resumes any game or task whose job was lost. Any number may run."""

import logging
import sys
import time
from typing import Final, NoReturn

from redis import RedisError

from rummy_events import times
from rummy_events.errors import DamagedGame, NoSuchGame
from rummy_events.ledger import Ledger
from rummy_workers.queues import BACKLOG, Queues
from rummy_workers.tasks import Tasks

log = logging.getLogger(__name__)

_PAUSE_SECONDS: Final = 0.1
_BATCH: Final = 100


def run(ledger: Ledger, queues: Queues, tasks: Tasks) -> NoReturn:
    while True:
        try:
            tasks.sweep()
            if sweep(ledger, queues) < _BATCH:
                time.sleep(_PAUSE_SECONDS)
        except RedisError as error:
            log.warning("The sweeper is waiting for Redis: %s", error)
            time.sleep(1)


def sweep(ledger: Ledger, queues: Queues) -> int:
    """Look at the games that are due, and at no others. Returns how many there were."""
    due = ledger.agenda.claim(times.now(), _BATCH)
    for game_id in due:
        try:
            game = ledger.load(game_id)
        except NoSuchGame:
            ledger.agenda.settle(game_id, 0, None)
        except DamagedGame as damage:
            log.error("%s", damage)
            ledger.agenda.settle(game_id, sys.maxsize, times.later(times.now(), 3600))
        else:
            if not game.owed(times.now()):
                ledger.project(game)
            elif len(queues.queue_for(game)) < BACKLOG:
                queues.call_turn(game)
    return len(due)
