"""For waits of minutes or days. The workers' own code runs here, on the test's clock."""

from rummy_events.store.redis import keys
from rummy_proof import times
from rummy_workers import sweeper, tournaments, turns
from rummy_workers.archivist import Archivist
from rummy_workers.context import CURRENT, Context


class Travel:
    def __init__(self, app, monkeypatch):
        self.services = services = app.extensions["rummy"]
        services.uptime.stop_beating()
        self.now = times.now()
        monkeypatch.setattr(times, "now", lambda: self.now)
        self._context = Context(services.redis, services.redis, services.database, None)

    def wait(self, seconds, *, down=False):
        """Then the sweeper looks, and every job that it calls for is done."""
        self.now = times.later(self.now, seconds)
        if not down:
            self.services.redis.set(keys.BEAT(), times.epoch_seconds(self.now))
        self.services.uptime.beat()
        CURRENT.set(self._context)
        sweeper.sweep(self._context)
        while len(self._context.queues.fair_queue):
            turns.play_next()
        while tournaments.sweep(self._context):
            pass

    def archive_quiet_games(self):
        """An hour passes, and the archivist does all that it has to."""
        # A real worker dates its events by the real clock, which may be a little ahead of this one.
        self.wait(3900)
        for key in self.services.redis.scan_iter(keys.HELD.pattern):
            self.services.redis.delete(key)
        self.run_the_archivist()

    def run_the_archivist(self):
        archivist = Archivist(self._context.store, 3600)
        while archivist.sweep():
            pass

    def until(self, moment, late=0):
        self.wait(times.epoch_seconds(moment) - times.epoch_seconds(self.now) + late)
