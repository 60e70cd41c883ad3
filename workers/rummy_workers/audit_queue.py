"""The replays or disputes that wait for a worker, and the CPU time that each caller has had.

The queue is only a hint. The sweeper puts back whatever it has lost.
"""

import time
from collections.abc import Iterable
from typing import Final, NamedTuple, cast

import msgspec
from redis import Redis

from rummy_events.store.redis import keys, scripts
from rummy_events.store.redis.allowances import Account, Allowances, Budget

BUDGETS: Final = {
    "replay": Budget("seconds of CPU time for replays", 600, 1200, 3600),
    "dispute": Budget("seconds of CPU time for disputes", 300, 900, 3600),
}

_REMEMBERED_SECONDS: Final = 24 * 3600


class Payer(NamedTuple):
    token: str = ""
    address: str = ""
    is_limited: bool = False
    """If False, the payer's CPU time only decides whose turn it is."""


class AuditQueue:
    def __init__(self, redis: Redis, kind: str) -> None:
        self._redis, self._kind, self._allowances = redis, kind, Allowances(redis)
        self._payers = keys.AUDIT_PAYERS(kind)
        self._join, self._next = (scripts.load(redis, x) for x in ("audit_join", "audit_next"))

    def __len__(self) -> int:
        return sum(self._redis.zcard(self._tasks_of(payer)) for payer in self.payers())

    def bill(self, name: str, payer: Payer) -> None:
        key = keys.PAYER(f"{self._kind}.{name}")
        self._redis.set(key, msgspec.json.encode(payer), ex=_REMEMBERED_SECONDS)

    def join(self, name: str) -> None:
        """Queue a task.

        Safe to repeat. Tasks whose payer is unknown share one place in the queue.
        """
        stored = cast("bytes | None", self._redis.get(keys.PAYER(f"{self._kind}.{name}")))
        payer = _read(stored) if stored else Payer()
        self._join(self._keys(payer), (msgspec.json.encode(payer), name, time.time()))

    def payers(self) -> list[Payer]:
        """The payers who have a task in the queue, the longest waiting first."""
        return [_read(x) for x in cast("list[bytes]", self._redis.zrange(self._payers, 0, -1))]

    def next(self, payer: Payer) -> str | None:
        """Take that payer's oldest task out of the queue."""
        name = self._next(self._keys(payer), (msgspec.json.encode(payer), time.time()))
        return name.decode() if name else None

    def accounts(self, payer: Payer) -> tuple[Account, Account]:
        budget = BUDGETS[self._kind]
        return budget.of_address(payer.address), budget.of_caller(payer.token)

    def charge(self, payer: Payer, seconds: float) -> None:
        self._allowances.take(self.accounts(payer), seconds, on_credit=True)

    def spent(self, payers: Iterable[Payer]) -> dict[Account, float]:
        return self._allowances.spent([each for x in payers for each in self.accounts(x)])

    def _keys(self, payer: Payer) -> tuple[str, str]:
        return self._payers, self._tasks_of(payer)

    def _tasks_of(self, payer: Payer) -> str:
        return keys.AUDITS_WAITING(self._kind, msgspec.json.encode(payer).hex())


def _read(stored: bytes) -> Payer:
    return msgspec.json.decode(stored, type=Payer)
