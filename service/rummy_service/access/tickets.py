"""Short-lived tickets that open a game's stream.

They exist because `EventSource` cannot send a header, and a token must never appear in a URL.
"""

import secrets
from hashlib import sha256
from typing import Final

import msgspec
from redis import Redis

from rummy_events.store.redis import keys
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller

VALID_SECONDS: Final = 120


class _Holder(msgspec.Struct, frozen=True):
    player: str | None
    is_operator: bool
    credential: str
    app: str | None = None


class Tickets:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def issue(self, caller: Caller, game: str) -> str:
        ticket = secrets.token_hex(24)
        holder = _Holder(caller.player, caller.is_operator, caller.credential, caller.app)
        self._redis.set(_key(ticket, game), msgspec.json.encode(holder), ex=VALID_SECONDS)
        return ticket

    def holder(self, ticket: str, game: str) -> Caller:
        if not (kept := self._redis.get(_key(ticket, game))):
            raise Refusal("unauthorized", "This ticket has expired, or is for another game.")
        holder = msgspec.json.decode(kept, type=_Holder)
        return Caller(holder.player, holder.is_operator, holder.credential, holder.app)


def _key(ticket: str, game: str) -> str:
    return keys.TICKET(sha256(f"{game}:{ticket}".encode()).hexdigest())
