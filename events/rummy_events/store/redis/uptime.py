"""Tracks when the server could take moves.

Each API process writes a regular heartbeat. A gap between beats is an outage, whether of the API,
of Redis or of its replicas.
"""

import logging
from collections.abc import Callable
from threading import Event, Thread
from typing import Final, NamedTuple

from redis import Redis, RedisCluster

from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis import keys, scripts
from rummy_events.store.redis.replicas import Replicas
from rummy_proof import times
from rummy_proof.times import Moment

log = logging.getLogger(__name__)

_BEAT_SECONDS: Final = 0.3
_IN_DOUBT_SECONDS: Final = 1
_OUTAGE_SECONDS: Final = 1.5
_SETBACK_SECONDS: Final = 5


class Outages(NamedTuple):
    """The server's outages and clock setbacks. Times are in seconds since the epoch."""

    last_beat: float = 0
    spans: tuple[tuple[float, float], ...] = ()
    setbacks: tuple[tuple[float, float], ...] = ()
    """When the clock was put back, and by how much."""
    lead: float = 0

    def for_a_stream_at(self, at: Moment) -> "Outages":
        """The outages in the time of a stream whose last event was at `at`.

        A stream's times never go back. If the wall clock was put back and left the stream in the
        future, the stream keeps its own time, `lead` seconds ahead. It treats the jump as one more
        outage.
        """
        if not self.setbacks:
            return self
        ahead = times.epoch_seconds(at) - times.epoch_seconds(times.now())
        fitting = [(by, when) for when, by in self.setbacks if ahead <= by + _OUTAGE_SECONDS]
        if ahead <= _OUTAGE_SECONDS or not fitting:
            return self
        lead, when = min(fitting)
        before = [(down, up) for down, up in self.spans if up <= when]
        after = [(down + lead, up + lead) for down, up in self.spans if up > when]
        return Outages(self.last_beat + lead, (*before, (when, when + lead), *after), lead=lead)

    def in_stream(self, moment: Moment) -> Moment:
        return times.later(moment, self.lead) if self.lead else moment

    def on_the_wall(self, moment: Moment | None) -> Moment | None:
        return times.later(moment, -self.lead) if moment and self.lead else moment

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
        """The outages as of this process's last beat or read."""

    def read(self) -> Outages:
        return self._call("")

    def after_a_setback(self, hasten: Callable[[], None]) -> None:
        """Call `hasten` once after the clock is put back, or scheduled work would wait too long."""
        if setbacks := self.read().setbacks:
            newest = repr(setbacks[-1]).encode()
            if self._redis.get(keys.HEEDED()) != newest:
                hasten()
                self._redis.set(keys.HEEDED(), newest)

    def beat(self) -> None:
        if isinstance(self._redis, RedisCluster):
            self._redis.ping(target_nodes=RedisCluster.PRIMARIES)
        if self._replicas.wanted():
            self._redis.set(keys.READY(), 1, ex=5)
            self._replicas.confirm(keys.READY())
        self._call(times.epoch_seconds(times.now()))

    def go_back_to(self, last_beat: float) -> None:
        """For a restore. The next beat then counts all the time since this one as an outage."""
        self._redis.delete(keys.OUTAGES())
        self._redis.set(keys.BEAT(), min(last_beat, times.epoch_seconds(times.now())))

    def start_beating(self) -> None:
        """Beat once before any request, so that no view shows a deadline that an outage voided."""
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
        except STORE_ERRORS as error:
            log.debug("No move can be taken: %s", type(error).__name__)

    def _call(self, now: float | str) -> Outages:
        names = keys.BEAT(), keys.OUTAGES(), keys.SETBACKS()
        last, spans, setbacks = self._beat(names, (now, _OUTAGE_SECONDS, _SETBACK_SECONDS))
        self.latest = Outages(float(last), _pairs(spans), _pairs(setbacks))
        return self.latest


def _pairs(listed: bytes) -> tuple[tuple[float, float], ...]:
    pairs = (each.split() for each in listed.split(b",") if each)
    return tuple((float(first), float(second)) for first, second in pairs)
