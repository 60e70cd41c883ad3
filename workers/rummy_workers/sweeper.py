"""Fires clocks, mends projections, and resumes whatever lost its job. Any number may run."""

import logging
import sys
import time
from collections.abc import Iterable
from typing import Final, NoReturn

from redis import RedisError

from rummy_events.games import due_actions
from rummy_events.games.repository import Ledger
from rummy_events.store.errors import ArchiveUnavailable, DamagedGame, NoSuchGame
from rummy_events.store.redis.schedule import Schedule
from rummy_events.store.redis.uptime import Outages
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_refusals import TooNew
from rummy_workers.queues import Queues
from rummy_workers.tasks import Tasks

log = logging.getLogger(__name__)

_PAUSE_SECONDS: Final = 0.1
_BATCH: Final = 100


def run(ledger: Ledger, queues: Queues, tasks: Tasks) -> NoReturn:
    while True:
        queues.heartbeats.beat("sweeper")
        try:
            # On an idle server nobody else keeps the count of replicas fresh.
            ledger.replicas.wanted()
            tasks.sweep()
            if sweep(ledger, queues, tasks.schedules.values()) < _BATCH:
                time.sleep(_PAUSE_SECONDS)
        except RedisError as error:
            log.warning("The sweeper is waiting for Redis: %s", error)
            time.sleep(1)


def sweep(ledger: Ledger, queues: Queues, others: Iterable[Schedule] = ()) -> int:
    """Look at the games that are due, and at no others. Returns how many it dealt with."""

    def hasten() -> None:
        for schedule in (ledger.schedule, ledger.archiver.schedule, *others):
            schedule.hasten(times.now())

    ledger.uptime.heed_setbacks(hasten)
    due, too_new = ledger.schedule.claim(times.now(), _BATCH), []
    outages = ledger.uptime.latest
    for game_id in due:
        try:
            game = ledger.load(game_id)
        except NoSuchGame:
            ledger.schedule.settle(game_id, 0, None)
        except ArchiveUnavailable:
            continue
        except TooNew:
            too_new.append(game_id)
        except DamagedGame as damage:
            log.error("%s", damage)
            ledger.schedule.settle(game_id, sys.maxsize, times.later(times.now(), 3600))
        else:
            _attend(ledger, queues, game, outages)
    if due:
        queues.replace_lost_jobs()
    # Games that are too new stay due, so that a newer release's sweeper runs their clocks at once.
    ledger.schedule.release(too_new, times.now())
    return len(due) - len(too_new)


def _attend(ledger: Ledger, queues: Queues, game: RecordedGame, outages: Outages) -> None:
    now = times.now()
    ledger.mend(game)
    if due_actions.is_owed(game, now, outages):
        queues.call_turn(game, outages)
    # A deadline that passes while no move can be taken stays claimed, and so comes up again.
    elif (due := due_actions.waits_until(game, outages)) is None or due > now:
        ledger.schedule.settle(game.id, game.seq, due)
