"""Limits on cost. An allowance can be spent at once, and then refills evenly over its period.

So whoever has spent one is slowed to its rate, and is never shut out until the hour is up.
"""

from collections.abc import Sequence
from typing import NamedTuple

from redis import Redis

from rummy_events.store import keys, scripts


class Allowance(NamedTuple):
    name: str
    amount: float
    seconds: int


class Allowances:
    def __init__(self, redis: Redis) -> None:
        self._take = scripts.load(redis, "allowance_take")

    def take(
        self, accounts: Sequence[tuple[Allowance, str]], cost: float, *, on_credit: bool = False
    ) -> float:
        """The seconds until all could pay. Unless that is 0, or `on_credit`, nothing is taken."""
        names, values = [], list[float]([int(on_credit)])
        for (name, amount, seconds), account in accounts:
            names.append(keys.RATE(name, account.replace(":", ".")))
            values += [1000 * seconds, 1000 * seconds * min(cost / amount, 1)]
        return int(self._take(names, values)) / 1000
