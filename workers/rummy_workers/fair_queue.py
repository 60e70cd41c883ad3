"""The queue of games that are owed a move. It takes turns between people, not between games.

Each game that joins moves its owner's next place back. So somebody with one game goes near the
front however many another has waiting, and every game reaches the front in the end.
"""

from typing import Final

from redis import Redis

from rummy_events.store.redis import keys, scripts
from rummy_proof.chain.fold import RecordedGame

# Nobody is waiting on a game of bots alone, so it yields to the others.
_STEP_FOR_BOTS_ALONE: Final = 4
# All the games that one address pays for get as many turns as two people do.
_STEP_FOR_A_PAYER: Final = 0.5


class FairQueue:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._keys = redis, [keys.FAIR_QUEUE(x) for x in ("games", "owners", "served")]
        self._join = scripts.load(redis, "fair_queue_join")
        self._next = scripts.load(redis, "fair_queue_next")

    def __len__(self) -> int:
        return self._redis.zcard(self._keys[0])

    def join(self, game: RecordedGame) -> bool:
        """Add a game to the queue. Returns False if it is there already."""
        table = game.table
        owner, step = f"{table.setup.host}'s bots", _STEP_FOR_BOTS_ALONE
        if people := table.people:
            owner, step = str(table.seats[people[0]].player), 1
        names = [*self._keys, keys.PAYER(game.id)]
        return bool(self._join(names, (game.id, owner, step, _STEP_FOR_A_PAYER)))

    def next(self) -> str | None:
        game = self._next(self._keys)
        return game.decode() if game else None
