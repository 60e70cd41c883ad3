"""Replaces the signing key after the store has lost events that the key had signed.

The old key must not sign again, or it would vouch for two different events at one `seq`. The new
key is derived from the old one, so every process finds the same key without an operator.
"""

import hmac
import secrets
from collections.abc import Iterable, Mapping
from typing import Self

from msgspec import Struct

from rummy_proof.chain.ed25519 import PrivateKey, has_signed
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.times import Moment


class Succession(Struct, frozen=True):
    """A change of key. `old` signs it, so that write access to the store cannot add a key."""

    old: str
    new: str
    salt: str
    at: Moment
    signature: str

    @classmethod
    def after(cls, private_key: str, at: Moment) -> Self:
        old, salt = PrivateKey(private_key), secrets.token_hex(16)
        new = PrivateKey(_derived(private_key, salt)).public_key
        return cls(old.public_key, new, salt, at, old.sign(_text(new, salt, at)))

    def is_genuine(self) -> bool:
        return has_signed(self.old, _text(self.new, self.salt, self.at), self.signature)


def latest_key(private_key: str, successions: Mapping[str, Succession]) -> str:
    """The newest private key. `successions` must be genuine, and is keyed by old public key."""
    while step := successions.get(PrivateKey(private_key).public_key):
        private_key = _derived(private_key, step.salt)
    return private_key


def endorsements_from(private_key: str, successions: Mapping[str, Succession]) -> list[Endorsement]:
    """An endorsement for each step from this key to the newest."""
    made = []
    while step := successions.get((old := PrivateKey(private_key)).public_key):
        private_key = _derived(private_key, step.salt)
        made.append(Endorsement.of(PrivateKey(private_key).public_key, by=old))
    return made


def endorsements_up_to(
    new: str, private_key: str, successions: Mapping[str, Succession]
) -> list[Endorsement]:
    """The endorsements from this key through its successors, the newest of which endorses `new`."""
    newest = PrivateKey(latest_key(private_key, successions))
    return [*endorsements_from(private_key, successions), Endorsement.of(new, by=newest)]


def with_successors(public_keys: Iterable[str], successions: Mapping[str, Succession]) -> list[str]:
    found = list(dict.fromkeys(public_keys))
    for key in found:
        if key in successions and successions[key].new not in found:
            found.append(successions[key].new)
    return found


def _derived(private_key: str, salt: str) -> str:
    return hmac.digest(
        bytes.fromhex(private_key), f"rummy-successor/1:{salt}".encode(), "sha256"
    ).hex()


def _text(new: str, salt: str, at: Moment) -> bytes:
    return f"rummy-succession/1:{new}:{salt}:{at}".encode()
