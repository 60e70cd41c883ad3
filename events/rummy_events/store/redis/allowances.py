"""Limits on cost. An allowance can be spent at once, and then refills evenly over its period.

So a caller who has spent an allowance is slowed to its refill rate, rather than being shut out for
the rest of the period.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from redis import Redis

from rummy_events.store.redis import keys, scripts


class Allowance(NamedTuple):
    name: str
    amount: float
    seconds: int


Account: TypeAlias = tuple[Allowance, str]
"""An allowance, and whose it is."""


class Budget(NamedTuple):
    """What one caller may cost the server, and all the callers at one address together."""

    name: str
    by_caller: int
    by_address: int
    seconds: int

    def of_caller(self, caller: str) -> Account:
        return Allowance(self.name, self.by_caller, self.seconds), caller

    def of_address(self, address: str) -> Account:
        return Allowance(f"{self.name} there", self.by_address, self.seconds), address


class Allowances:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._take = redis, scripts.load(redis, "allowance_take")

    def take(self, accounts: Sequence[Account], cost: float, *, on_credit: bool = False) -> float:
        """Take `cost` from every account. Returns the seconds until all of them could pay.

        If that is more than 0, nothing is taken unless `on_credit` is set.
        """
        values = list[float]([int(on_credit)])
        for (_, amount, seconds), _ in accounts:
            values += [1000 * seconds, 1000 * seconds * min(cost / amount, 1)]
        return int(self._take([_key(each) for each in accounts], values)) / 1000

    def spent(self, accounts: Sequence[Account]) -> dict[Account, float]:
        """The fraction of each allowance that has not yet refilled. More than 1 is a debt."""
        together = self._redis.pipeline(transaction=False)
        for account in accounts:
            together.pttl(_key(account))
        found = zip(accounts, together.execute(), strict=True)
        shares = {account: left / 1000 / account[0].seconds for account, left in found}
        # No debt is deeper than one allowance, unless the clock has been put back since.
        return {account: share if 0 < share < 2.01 else 0 for account, share in shares.items()}


def _key(account: Account) -> str:
    allowance, owner = account
    return keys.RATE(allowance.name, owner.replace(":", "."))
