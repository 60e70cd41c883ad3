"""Keeps the archive's lists and ratings up to date, and moves quiet games and disputes there.

Any number may run. It has a process of its own, so that a slow database delays no clock.
"""

import logging
import sys
import time
from collections.abc import Callable
from typing import Final, NoReturn

from redis import RedisError

from rummy_events.audits.disputes import UNREADABLE, Disputes
from rummy_events.games import due_actions
from rummy_events.games.repository import Ledger
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.store.redis import keys
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment
from rummy_refusals import TooNew

log = logging.getLogger(__name__)

_PAUSE_SECONDS: Final = 0.2
_BATCH: Final = 10
_TIDY_SECONDS: Final = 600


class Archivist:
    def __init__(self, ledger: Ledger, disputes: Disputes, quiet_seconds: float) -> None:
        self._ledger, self._disputes, self._quiet_seconds = ledger, disputes, quiet_seconds
        self._archiver, self._schedule = ledger.archiver, ledger.archiver.schedule

    def run(self, heartbeat: Callable[[], None]) -> NoReturn:
        tidy_at = 0.0
        while True:
            heartbeat()
            try:
                if time.monotonic() >= tidy_at:
                    self._archiver.copies.forget_old_requests()
                    tidy_at = time.monotonic() + _TIDY_SECONDS
                if not self.sweep():
                    time.sleep(_PAUSE_SECONDS)
            except RedisError as error:
                log.warning("The archivist is waiting: %s", error)
                time.sleep(1)

    def sweep(self) -> int:
        """Returns how many games, disputes and leaderboards it looked at."""
        due = self._schedule.claim(times.now(), _BATCH)
        for name in due:
            if ids := keys.DISPUTE.ids_in(name.encode()):
                try:
                    self._attend_dispute(name, *ids)
                except UNREADABLE:
                    log.error("Dispute %s cannot be read.", *ids)
                    self._schedule.settle(name, sys.maxsize, times.later(times.now(), 3600))
                continue
            try:
                self._attend_game(name)
            except NoSuchGame:
                self._schedule.settle(name, 0, None)
            except TooNew:
                self._schedule.settle(name, sys.maxsize, times.later(times.now(), 60))
            except DamagedGame as damage:
                # The damaged game stays in Redis unchanged, as evidence.
                log.error("%s", damage)
                self._schedule.settle(name, sys.maxsize, times.later(times.now(), 3600))
        return len(due) + self._ledger.ratings.catch_up()

    def _attend_game(self, game_id: str) -> None:
        game = self._ledger.load(game_id)
        labels = self._ledger.relist(game)
        self._ledger.ratings.enter(game)
        self._ledger.figures.add(game)
        self._archive_when_quiet(game)
        # If the labels changed meanwhile, their writer scheduled the game. The step above may have
        # postponed or dropped that, so schedule it again.
        if self._ledger.metadata.labels(game_id) != labels:
            self._schedule.expect(game_id, 0, times.now())

    def _archive_when_quiet(self, game: RecordedGame) -> None:
        game_id = game.id
        quiet_at = self._quiet_at(times.now() if due_actions.next_look(game) else game.at)
        if times.now() < quiet_at:
            self._schedule.settle(game_id, game.seq, quiet_at)
            return
        if self._archiver.is_in_redis(game_id):
            records = [step.record for step in self._ledger.history(game_id)]
            if len(records) != game.seq or not self._archiver.archive(records, game):
                return
        self._schedule.settle(game_id, game.seq, None)
        if self._archiver.is_in_redis(game_id):
            self._schedule.expect(game_id, 0, times.now())

    def _attend_dispute(self, name: str, dispute_id: str) -> None:
        dispute = self._disputes.in_redis(dispute_id)
        if dispute:
            newest = max([dispute.claim.at, *(each.at for each in dispute.rulings)])
            quiet_at = self._quiet_at(newest if dispute.result else times.now())
            if times.now() < quiet_at:
                self._schedule.settle(name, 1, quiet_at)
                return
            if not self._disputes.archive(dispute_id):
                return
        self._schedule.settle(name, int(dispute is not None), None)
        if self._disputes.in_redis(dispute_id):
            self._schedule.expect(name, 0, times.now())

    def _quiet_at(self, since: Moment) -> Moment:
        return times.later(since, self._quiet_seconds)
