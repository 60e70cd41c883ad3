"""Runs tournaments by their schedule. Any number may run.

It has a thread of its own in the sweeper's process, so that setting a large round, or waiting for
the archive, delays no game's clock.
"""

import logging
import time
from typing import Final, NoReturn

from rummy_events.store.errors import STORE_ERRORS, NotFound
from rummy_events.tournament_runner import TournamentRunner
from rummy_proof import times
from rummy_proof.times import Moment
from rummy_refusals import TooNew
from rummy_tournament.ids import tournament_of
from rummy_tournament.state import NoSuchGame
from rummy_workers.context import Context

log = logging.getLogger(__name__)

_PAUSE_SECONDS: Final = 0.1
_BATCH: Final = 20
# A game is looked at this often even if nothing is due, in case a failover lost the news of it.
_LOOK_AGAIN_SECONDS: Final = 60
# A deadline that passes during an outage is tried again this often.
_RETRY_SECONDS: Final = 0.25


def run(context: Context) -> NoReturn:
    while True:
        try:
            if not sweep(context):
                time.sleep(_PAUSE_SECONDS)
        except STORE_ERRORS as error:
            log.warning("The tournaments are waiting: %s", type(error).__name__)
            time.sleep(1)


def sweep(context: Context) -> int:
    """Look at the tournaments and games that are due. Returns how many there were."""
    schedule, runner, now = context.tournament_schedule, TournamentRunner(context), times.now()
    if due := schedule.claim(now, _BATCH):
        context.store.uptime.read()
    for name in due:
        try:
            when = _attend(runner, name)
        except TooNew:
            continue
        except (NotFound, NoSuchGame):
            when = None
        except STORE_ERRORS:
            raise
        except Exception:
            # Neither damage nor a bug in one tournament may hold up the others.
            log.exception("%s could not be attended to.", name)
            when = times.later(now, _LOOK_AGAIN_SECONDS)
        schedule.finish(name, now, when and max(when, times.later(now, _RETRY_SECONDS)))
    return len(due)


def _attend(runner: TournamentRunner, name: str) -> Moment | None:
    if not tournament_of(name):
        return runner.attend_tournament(name)
    at_the_latest = times.later(times.now(), _LOOK_AGAIN_SECONDS)
    is_open, when = runner.attend_game(name)
    return min(when or at_the_latest, at_the_latest) if is_open else None
