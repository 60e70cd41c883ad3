"""Fires clocks, mends projections, and resumes whatever lost its job. Any number may run."""

import logging
import time
from typing import Final, NoReturn

from rummy_events.games import due_actions
from rummy_events.store.errors import STORE_ERRORS, ArchiveUnavailable, Damaged, NotFound
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_refusals import TooNew
from rummy_workers.context import Context

log = logging.getLogger(__name__)

_PAUSE_SECONDS: Final = 0.1
_BATCH: Final = 100


def run(context: Context) -> NoReturn:
    while True:
        context.queues.heartbeats.beat("sweeper")
        try:
            # On an idle server nobody else keeps the count of replicas fresh.
            context.store.replicas.wanted()
            context.tasks.sweep()
            swept = sweep(context)
            if context.outboxes.are_due():
                context.queues.call_webhooks()
            if swept < _BATCH:
                time.sleep(_PAUSE_SECONDS)
        except STORE_ERRORS as error:
            log.warning("The sweeper is waiting for Redis: %s", error)
            time.sleep(1)


def sweep(context: Context) -> int:
    """Look at the streams that are due, and at no others. Returns how many it dealt with."""
    store, schedule = context.store, context.store.sweeper_schedule

    def hasten() -> None:
        others = store.archivist_schedule, context.tournament_schedule
        for each in (schedule, *others, *context.tasks.schedules.values()):
            each.hasten(times.now())
        for app in context.outboxes.scheduled():
            context.outboxes.hasten(app)

    store.uptime.after_a_setback(hasten)
    due, too_new = schedule.claim(times.now(), _BATCH), []
    for stream in due:
        try:
            repository = store.repository_of(stream)
            head = repository.load(stream)
        except NotFound:
            schedule.settle(stream, 0, None)
        except ArchiveUnavailable:
            continue
        except TooNew:
            too_new.append(stream)
        except Damaged as damage:
            log.error("%s", damage)
            schedule.postpone(stream, 3600)
        else:
            if repository is context.games:
                _attend_game(context, head)
            else:
                repository.project(head)
    if due:
        context.queues.replace_lost_jobs()
    # What is too new stays due, so that a newer release's sweeper runs its clocks at once.
    schedule.release(too_new, times.now())
    return len(due) - len(too_new)


def _attend_game(context: Context, game: RecordedGame) -> None:
    now, outages = times.now(), context.store.uptime.latest
    context.games.update_projections(game, "redis")
    if due_actions.is_owed(game, now, outages):
        context.queues.call_turn(game, outages)
    # A deadline that passes while no move can be taken stays claimed, and so comes up again.
    elif (due := due_actions.waits_until(game, outages)) is None or due > now:
        context.store.sweeper_schedule.settle(game.id, game.seq, due)
