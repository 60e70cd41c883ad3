"""When each game must next be looked at, so that no bot turn or deadline is forgotten.

A game's script touches only that game's keys, so the agenda cannot change with the append.
Instead a writer says beforehand that it `expect`s to append. Until that event has been seen,
nobody can take the game off the agenda, whichever process dies in between.
"""

from typing import Final, cast

from redis import Redis

from rummy_events import times
from rummy_events.chain.fold import Game
from rummy_events.times import Moment

GRACE_SECONDS: Final = 1
"""How long an owed move may wait for its job before the job counts as lost."""

_LEASE_SECONDS: Final = 2
_EXPECTED_FOR_SECONDS: Final = 600

_EXPECT: Final = """
local game, seq, due, expiry = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]
local expected = tonumber(string.match(redis.call('HGET', KEYS[2], game) or '0', '^%d+'))
redis.call('ZADD', KEYS[1], 'LT', due, game)
if seq >= expected then redis.call('HSET', KEYS[2], game, seq .. ' ' .. expiry) end
"""

_SETTLE: Final = """
local game, seen, due, now = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
local expected, expiry = string.match(redis.call('HGET', KEYS[2], game) or '0 0', '(%d+) (.+)')
if seen < tonumber(expected) and now < tonumber(expiry) then return end
if due == '' then
  redis.call('ZREM', KEYS[1], game)
  redis.call('HDEL', KEYS[2], game)
else
  redis.call('ZADD', KEYS[1], due, game)
end
"""

_CLAIM: Final = """
local games = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do redis.call('ZADD', KEYS[1], ARGV[2], game) end
return games
"""


def due(game: Game) -> Moment | None:
    """When the sweeper must look at a game in which nothing more has happened."""
    if game.bot_to_act is not None:
        return times.later(game.at, GRACE_SECONDS)
    return game.deadline or game.expires_at


def comes_forward(before: Game, after: Game) -> bool:
    """Only then must the agenda hear of a write: looking at a game too early does no harm."""
    was, becomes = due(before), due(after)
    return becomes is not None and (was is None or becomes < was)


class Agenda:
    def __init__(self, redis: Redis, name: str) -> None:
        self._redis = redis
        self._keys = (f"{{{name}}}:due", f"{{{name}}}:expected")
        self._expect = redis.register_script(_EXPECT)
        self._settle = redis.register_script(_SETTLE)
        self._claim = redis.register_script(_CLAIM)

    def expect(self, game: str, seq: int, now: Moment) -> None:
        clock = times.epoch_seconds(now)
        self._expect(self._keys, (game, seq, clock + GRACE_SECONDS, clock + _EXPECTED_FOR_SECONDS))

    def settle(self, game: str, seen: int, when: Moment | None) -> None:
        """Having seen the game up to event `seen`, set its next look, or drop it."""
        score = times.epoch_seconds(when) if when else ""
        self._settle(self._keys, (game, seen, score, times.epoch_seconds(times.now())))

    def claim(self, now: Moment, most: int) -> list[str]:
        """Games that are due. They come up again shortly, unless they are settled by then."""
        clock = times.epoch_seconds(now)
        return [
            game.decode() for game in self._claim(self._keys, (clock, clock + _LEASE_SECONDS, most))
        ]

    def pressing(self, now: Moment, most: int) -> list[str]:
        """Games that are due, or were claimed and not yet settled. This claims none."""
        soon = times.epoch_seconds(now) + _LEASE_SECONDS
        games = self._redis.zrangebyscore(self._keys[0], "-inf", soon, 0, most)
        return [game.decode() for game in cast("list[bytes]", games)]
