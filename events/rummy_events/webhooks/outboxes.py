"""The notices that each webhook has yet to deliver, and when each is tried again.

The script that updates an app's feed also updates its outbox, so no crash can come between the two.
A need leaves the outbox as soon as it is met. `outbox_functions.lua` describes the keys.
"""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple, cast

import msgspec
from redis import Redis

from rummy_events.notices import Notice, read_notice
from rummy_events.store.redis import keys, scripts
from rummy_events.webhooks.registry import DeliveryError
from rummy_proof import times
from rummy_proof.times import Moment

_LEASE_SECONDS: Final = 5
_SHORTEST_WAIT_SECONDS: Final = 3
_LONGEST_WAIT_SECONDS: Final = 3600
_RETRY_FOR_SECONDS: Final = 3 * 24 * 3600
_PAGE: Final = 500


class Entry(NamedTuple):
    stored: bytes
    notice: Notice
    version: int
    """Tells apart news that reads the same, such as two rulings on one game. 0 for a need."""
    made_at: Moment
    first_failed_at: float | None


class Attempt(NamedTuple):
    entry: Entry
    error: str | None
    """None if the notice was delivered."""
    salt: str
    """That of the webhook that it was posted to."""


class Backlog(NamedTuple):
    notices: int
    seconds: float
    """The age of the oldest."""


class Outboxes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._claim, self._take, self._settle, self._release, self._hasten, self._backlog = (
            scripts.load(redis, "outbox_functions", f"outbox_{name}")
            for name in ("claim", "take", "settle", "release", "hasten", "backlog")
        )

    def scheduled(self) -> list[str]:
        """The apps that may have something to deliver, now or later."""
        apps = cast("list[bytes]", self._redis.zrange(keys.WEBHOOKS_DUE(), 0, -1))
        return [each.decode() for each in apps]

    def are_due(self) -> bool:
        is_any = self._redis.zcount(keys.WEBHOOKS_DUE(), "-inf", _now())
        return bool(is_any) and not self._redis.exists(keys.WEBHOOKS_PAUSED())

    def claim(self, lease: str) -> list[str]:
        """Lease the outboxes that are due, and return their apps."""
        apps = self._claim((keys.WEBHOOKS_DUE(),), (_now(), lease, _LEASE_SECONDS))
        return [each.decode() for each in apps]

    def take(
        self, app: str, lease: str, most_new: int, most_retries: int
    ) -> tuple[list[Entry], list[Entry]] | None:
        """Renew the lease, and return the first new entries and the first retries that are due.

        Returns None if the lease is lost. An entry is returned again until it is settled.
        """
        asked = (app, lease, _LEASE_SECONDS, _now(), most_new, most_retries)
        if (found := self._take((keys.FEED_NEEDS(app),), asked)) is None:
            return None
        new, retries = ([_entry(*each) for each in part] for part in found)
        return new, retries

    def settle(self, app: str, attempts: Collection[Attempt]) -> None:
        """An attempt counts for nothing if its webhook has since been removed.

        Otherwise an old receiver could take a notice from a new webhook, by answering late.
        """
        for salt in {each.salt for each in attempts}:
            self._settle_for(app, salt, [each for each in attempts if each.salt == salt])

    def _settle_for(self, app: str, salt: str, attempts: Collection[Attempt]) -> None:
        at, errors = times.now(), [each.error for each in attempts if each.error]
        now = times.epoch_seconds(at)
        delivered_at = at if len(errors) < len(attempts) else ""
        error = msgspec.json.encode(DeliveryError(at, errors[-1])) if errors else ""
        entries = [x for each in attempts for x in (each.entry.stored, _retry_at(each, now) or "")]
        self._settle((keys.WEBHOOK(app),), (app, salt, now, delivered_at, error, *entries))

    def release(self, app: str, lease: str) -> None:
        self._release((keys.WEBHOOKS_DUE(),), (app, lease))

    def hasten(self, app: str) -> None:
        """Make an outbox's retries due now. It goes by pages, so that Redis is never held up."""
        retries, now = keys.OUTBOX(app, "retries"), _now()
        # Retries may fail and be put off again as fast as this goes, so the pages are counted.
        for _ in range(0, self._redis.zcard(retries) + 1, _PAGE):
            if self._hasten((retries,), (app, now, _PAGE)) < _PAGE:
                return

    def backlog(self, app: str) -> Backlog:
        count, *places = self._backlog((keys.OUTBOX(app, "waiting"),))
        ages = [_now() - times.epoch_seconds(_time_of(each)) for each in places if each]
        return Backlog(count, round(max([0.0, *ages]), 3))


def _retry_at(attempt: Attempt, now: float) -> float | None:
    """Each wait is a quarter longer than the one before, up to an hour."""
    failing_for = max(0, now - (attempt.entry.first_failed_at or now))
    if not attempt.error or failing_for >= _RETRY_FOR_SECONDS:
        return None
    return now + min(_SHORTEST_WAIT_SECONDS + failing_for / 4, _LONGEST_WAIT_SECONDS)


def _entry(stored: bytes, place: bytes, failed_at: bytes) -> Entry:
    is_need = place.startswith(b"-")
    words: Sequence[bytes] = (b"0", stored) if is_need else stored.split(b" ", 2)[1:]
    first_failed_at = float(failed_at) if failed_at else None
    return Entry(stored, read_notice(words[1]), int(words[0]), _time_of(place), first_failed_at)


def _time_of(place: bytes) -> Moment:
    """A notice's place in the feed is the time at which it was made, in microseconds."""
    return times.from_milliseconds(int(abs(float(place))) // 1000)


def _now() -> float:
    return times.epoch_seconds(times.now())
