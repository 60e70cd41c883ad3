"""Telling a repeated request from a new one."""

from hashlib import sha256
from typing import Final, NamedTuple, Self

from rummy_events.chain.records import canonical

KEPT_SECONDS: Final = 24 * 60 * 60


class RequestKey(NamedTuple):
    """Only digests are stored, so nothing that a caller typed becomes part of a Redis key."""

    name: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, caller: str, route: str, key: str, request: object) -> Self:
        return cls(_digest([caller, route, key]), _digest(request))


def _digest(value: object) -> bytes:
    return sha256(canonical(value)).digest()[:12]
