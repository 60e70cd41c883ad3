"""When the server could take moves. Each API process keeps writing that it can, and a silence is an
outage, whether of the API, of Redis or of its replicas."""

import logging
from threading import Event, Thread
from typing import Final, NamedTuple

from redis import Redis, RedisError

from rummy_events import times
from rummy_events.store import keys, scripts
from rummy_events.store.replicas import Replicas
from rummy_events.times import Moment

log = logging.getLogger(__name__)

_BEAT_SECONDS: Final = 0.3
_IN_DOUBT_SECONDS: Final = 1
_OUTAGE_SECONDS: Final = 1.5


class Outages(NamedTuple):
    """In seconds since the epoch."""

    last_beat: float = 0
    spans: tuple[tuple[float, float], ...] = ()

    def is_up(self, now: Moment) -> bool:
        return times.epoch_seconds(now) - self.last_beat < _IN_DOUBT_SECONDS

    @property
    def up_since(self) -> Moment:
        return times.from_epoch(self.spans[-1][1] if self.spans else 0)

    def downtime(self, since: Moment) -> float:
        start = times.epoch_seconds(since)
        return sum(max(up - max(down, start), 0) for down, up in self.spans)


class Uptime:
    def __init__(self, redis: Redis, replicas: Replicas) -> None:
        self._redis, self._replicas = redis, replicas
        self._beat = scripts.load(redis, "uptime_beat")
        self._stopped = Event()
        self.latest = Outages()
        """As of this process's last beat or read."""

    def read(self) -> Outages:
        return self._call("")

    def beat(self) -> None:
        if self._replicas.wanted():
            self._redis.set(keys.READY(), 1, ex=5)
            self._replicas.confirm(keys.READY())
        self._call(times.epoch_seconds(times.now()))

    def start_beating(self) -> None:
        """The first beat comes before any request, so that no view shows a void deadline."""
        self._try_to_beat()
        Thread(target=self._keep_beating, daemon=True).start()

    def stop_beating(self) -> None:
        self._stopped.set()

    def _keep_beating(self) -> None:
        while not self._stopped.wait(_BEAT_SECONDS):
            self._try_to_beat()

    def _try_to_beat(self) -> None:
        try:
            self.beat()
        except RedisError as error:
            log.debug("No move can be taken: %s", type(error).__name__)

    def _call(self, now: float | str) -> Outages:
        last, listed = self._beat((keys.BEAT(), keys.OUTAGES()), (now, _OUTAGE_SECONDS))
        pairs = (each.split() for each in listed.split(b",") if each)
        self.latest = Outages(float(last), tuple((float(down), float(up)) for down, up in pairs))
        return self.latest
