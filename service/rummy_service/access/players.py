"""Players' names and tokens. They stay outside the ledger, so that a name can be erased."""

import hmac
import re
import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Final, cast

from redis import Redis

from rummy_events.store import keys
from rummy_events.store.replicas import Replicas
from rummy_game.refusals import Refusal
from rummy_service.access.caller import Caller

# A token names its player, so rotating it is a single write.
_TOKEN: Final = re.compile("rummy_([0-9a-f]{16})_[0-9a-f]{48}")


class Players:
    def __init__(self, redis: Redis, replicas: Replicas) -> None:
        self._redis, self._replicas = redis, replicas

    def create(self, name: str) -> tuple[str, str]:
        """A new player's id and token."""
        player = secrets.token_hex(8)
        self.rename(player, name)
        token = self.rotate_token(player)
        self._replicas.confirm(keys.TOKEN(player))
        return player, token

    def authenticate(self, token: str) -> Caller | None:
        if not (parsed := _TOKEN.fullmatch(token)):
            return None
        caller = Caller(parsed[1], credential=_digest(token).hex())
        return caller if self._is_current(caller) else None

    def check_current(self, caller: Caller) -> None:
        """For a caller who was authenticated some time ago."""
        if caller.player and not self._is_current(caller):
            raise Refusal("unauthorized", "This token has been replaced.")

    def exists(self, player: str) -> bool:
        return bool(self._redis.exists(keys.TOKEN(player)))

    def rotate_token(self, player: str) -> str:
        """No replica is waited for: failing after the write would lock the player out."""
        token = _new_token(player)
        self._redis.set(keys.TOKEN(player), _digest(token))
        return token

    def rename(self, player: str, name: str) -> None:
        self._redis.set(keys.NAME(player), name)

    def erase_name(self, player: str) -> None:
        self._redis.delete(keys.NAME(player))

    def names(self, players: Iterable[str | None]) -> dict[str | None, str]:
        """The names that exist, by player."""
        people = [player for player in players if player]
        names = self._redis.mget([keys.NAME(each) for each in people]) if people else []
        found = zip(people, cast("list[bytes | None]", names), strict=True)
        return {player: name.decode() for player, name in found if name}

    def _is_current(self, caller: Caller) -> bool:
        kept = self._redis.get(keys.TOKEN(caller.name))
        return isinstance(kept, bytes) and hmac.compare_digest(kept.hex(), caller.credential)


def _new_token(player: str) -> str:
    return f"rummy_{player}_{secrets.token_hex(24)}"


def _digest(token: str) -> bytes:
    return sha256(token.encode()).digest()
