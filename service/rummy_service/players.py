"""Players' names and tokens. They stay outside the ledger, so that a name can be erased."""

import hmac
import re
import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Final

from redis import Redis

from rummy_game.refusals import Refusal
from rummy_service.viewer import Caller

# A token names its player, so one key holds all of a player and rotating is a single write.
_TOKEN: Final = re.compile("rummy_([0-9a-f]{16})_[0-9a-f]{48}")


class Players:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def create(self, name: str) -> tuple[str, str]:
        """A new player's id and token."""
        player = secrets.token_hex(8)
        token = _new_token(player)
        self._redis.hset(_key(player), mapping={"name": name, "token": _digest(token)})
        return player, token

    def authenticate(self, token: str) -> Caller | None:
        if not (parsed := _TOKEN.fullmatch(token)):
            return None
        who = Caller(parsed[1], credential=_digest(token).hex())
        return who if self._is_current(who) else None

    def check_current(self, who: Caller) -> None:
        """For a caller who was authenticated some time ago."""
        if who.player and not self._is_current(who):
            raise Refusal("unauthorized", "This token has been replaced.")

    def exists(self, player: str) -> bool:
        return bool(self._redis.exists(_key(player)))

    def rotate_token(self, player: str) -> str:
        token = _new_token(player)
        self._redis.hset(_key(player), "token", _digest(token))
        return token

    def rename(self, player: str, name: str) -> None:
        self._redis.hset(_key(player), "name", name)

    def erase_name(self, player: str) -> None:
        self._redis.hdel(_key(player), "name")

    def names(self, players: Iterable[str | None]) -> dict[str | None, str]:
        """The names that exist, by player."""
        people = [player for player in players if player]
        reads = self._redis.pipeline(transaction=False)
        for player in people:
            reads.hget(_key(player), "name")
        found = zip(people, reads.execute(), strict=True)
        return {player: name.decode() for player, name in found if name}

    def _is_current(self, who: Caller) -> bool:
        kept = self._redis.hget(_key(who.name), "token")
        return isinstance(kept, bytes) and hmac.compare_digest(kept.hex(), who.credential)


def _key(player: str) -> str:
    return f"player:{player}"


def _new_token(player: str) -> str:
    return f"rummy_{player}_{secrets.token_hex(24)}"


def _digest(token: str) -> bytes:
    return sha256(token.encode()).digest()
