"""Telling a repeated request from a new one."""

from collections.abc import Callable
from hashlib import sha256
from typing import Final, NamedTuple, Self

from redis import Redis

from rummy_events import ids
from rummy_events.store.redis import keys
from rummy_proof.chain.records import canonical
from rummy_refusals import Refusal

KEPT_SECONDS: Final = 24 * 60 * 60


class RequestKey(NamedTuple):
    """Only digests are stored, so nothing that a caller typed becomes part of a Redis key."""

    name: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, caller: str, route: str, key: str, request: object) -> Self:
        return cls(_digest([caller, route, key]), _digest(request))

    def reserve(self, redis: Redis, new_id: str, seconds: int = KEPT_SECONDS) -> str:
        """Reserve `new_id` for this key, unless an earlier attempt has one.

        Returns the id to use.
        """
        name = keys.CREATION(self.name.hex())
        earlier = redis.set(name, new_id, nx=True, get=True, ex=seconds)
        return earlier.decode() if isinstance(earlier, bytes) else new_id

    def once(self, redis: Redis, make: Callable[[str], None], seconds: int = KEPT_SECONDS) -> str:
        """Call `make` to store something derived from a random salt. Returns the salt.

        Every attempt gets the same salt, so `make` must be safe to repeat. It is not run again once
        it has succeeded, so a repeat does not bring back what has since been revoked.
        """
        salt, _, done = self.reserve(redis, ids.new_salt(), seconds).partition(":")
        if done:
            self.check_repeats(bytes.fromhex(done))
        else:
            make(salt)
            note = f"{salt}:{self.fingerprint.hex()}"
            redis.set(keys.CREATION(self.name.hex()), note, ex=seconds)
        return salt

    def check_repeats(self, fingerprint: bytes) -> None:
        """Refuse unless this request matches `fingerprint`, that of the key's first success."""
        if fingerprint != self.fingerprint:
            raise Refusal(
                "idempotency_key_reused",
                "This Idempotency-Key was used for a different request. Send a new one.",
            )


def _digest(value: object) -> bytes:
    return sha256(canonical(value)).digest()[:12]
