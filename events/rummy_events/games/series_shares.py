"""Shares of series. Each lets its holder read the whole standings of one of a host's series.

A host's shares are in one sorted set, so one command erases them. A member is `SERIES/ID/TIME`, and
all have the same score, so Redis keeps them in order and finds them by a prefix. `SERIES` is a
digest of the series' text, and `ID` of the share's secret.
"""

from hashlib import sha256
from typing import cast

from redis import Redis

from rummy_events.games.metadata import Share, share_id
from rummy_events.store.redis import keys, scripts
from rummy_events.store.redis.replicas import Replicas
from rummy_refusals import Refusal


class SeriesShares:
    def __init__(self, redis: Redis, replicas: Replicas) -> None:
        self._redis, self._replicas = redis, replicas
        self._add = scripts.load(redis, "series_share_add")

    def add(self, series: str, share: Share, most: int, most_in_all: int) -> None:
        """Store a share of a series of `share.by`. Adding it again changes nothing."""
        key, prefix = keys.SERIES_SHARES(share.by), _prefix(series, share.id)
        ranges = (*_starting_with(prefix), *_starting_with(_prefix(series)))
        match self._add((key,), (prefix + share.at, *ranges, most, most_in_all)):
            case b"series":
                detail = f"A series can have {most} shares. Revoke one first."
                raise Refusal("quota_reached", detail)
            case b"host":
                detail = f"Your series can have {most_in_all:,} shares in all. Revoke one first."
                raise Refusal("quota_reached", detail)
        self._replicas.catch_up(key)

    def of_series(self, host: str, series: str) -> list[Share]:
        """Oldest first."""
        found = self._redis.zrangebylex(keys.SERIES_SHARES(host), *_starting_with(_prefix(series)))
        members = (each.decode().split("/") for each in cast("list[bytes]", found))
        return sorted((Share(id_, host, at) for _, id_, at in members), key=lambda x: (x.at, x.id))

    def opens(self, host: str, series: str, secret: str) -> bool:
        wanted = _starting_with(_prefix(series, share_id(secret)))
        return bool(self._redis.zlexcount(keys.SERIES_SHARES(host), *wanted))

    def revoke(self, host: str, series: str, id_or_secret: str) -> None:
        key = keys.SERIES_SHARES(host)
        for name in (id_or_secret, share_id(id_or_secret)):
            self._redis.zremrangebylex(key, *_starting_with(_prefix(series, name)))
        self._replicas.catch_up(key)

    def erase(self, host: str) -> None:
        self._redis.unlink(key := keys.SERIES_SHARES(host))
        self._replicas.catch_up(key)


def _prefix(series: str, *share: str) -> str:
    return "/".join([sha256(series.encode()).hexdigest()[:24], *share, ""])


def _starting_with(prefix: str) -> tuple[str, str]:
    """The bounds of a range of members. `~` sorts after every character that a member has."""
    return f"[{prefix}", f"({prefix}~"
