"""Quick matches: which table is filling, who is still waiting, and who has abandoned matches."""

from collections.abc import Iterable
from typing import Final, cast

from redis import Redis

from rummy_events.games.aggregate import GameAggregate
from rummy_events.store.projection import Projection
from rummy_events.store.redis import keys, scripts
from rummy_game.lobby import is_match
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame

PRESENT_SECONDS: Final = 30
SPOILED_SECONDS: Final = 60 * 60


class Matching(Projection[RecordedGame]):
    follows, kept_in = GameAggregate.name, "redis"

    def __init__(self, redis: Redis) -> None:
        self._redis, self._swap = redis, scripts.load(redis, "swap")

    def filling(self, ruleset: str, seats: int) -> str | None:
        """The table that is filling. Each kind has only one, so players who ask together meet."""
        game = cast("bytes | None", self._redis.get(keys.MATCH(ruleset, seats)))
        return game.decode() if game else None

    def replace(self, ruleset: str, seats: int, old: str | None, new: str) -> None:
        """Make `new` the table that is filling, unless somebody else has already replaced `old`."""
        self._swap((keys.MATCH(ruleset, seats),), (old or "", new))

    def see(self, reader: str) -> None:
        """Mark a player or an app as present for a while. Reading their feed extends that."""
        self._redis.set(keys.PRESENT(reader), times.now(), ex=clock.WAITING_SECONDS)

    def is_present(self, readers: Iterable[str]) -> bool:
        seen = cast(
            "list[bytes | None]", self._redis.mget([keys.PRESENT(each) for each in readers])
        )
        return max(each or b"" for each in seen).decode() > times.later(
            times.now(), -PRESENT_SECONDS
        )

    def spoiled_by(self, player: str) -> int:
        """How many matches the player has abandoned. The count expires an hour after the last."""
        return self._redis.scard(keys.SPOILED(player))

    def is_changed_by(self, before: RecordedGame, after: RecordedGame) -> bool:
        return _abandoned_by(before) != _abandoned_by(after)

    def update(self, head: RecordedGame) -> None:
        for player in _abandoned_by(head):
            if times.now() < times.later(head.at, SPOILED_SECONDS):
                together = self._redis.pipeline(transaction=True)
                together.sadd(key := keys.SPOILED(player), head.id)
                together.expire(key, SPOILED_SECONDS)
                together.execute()


def _abandoned_by(game: RecordedGame) -> list[str | None]:
    table = game.table
    seats = enumerate(table.seats) if is_match(table) else ()
    return [seat.player for n, seat in seats if n in table.withheld or seat.attendance.is_away]
