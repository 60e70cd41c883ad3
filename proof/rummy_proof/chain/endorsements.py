"""Endorsements: one of the server's keys vouches for the next, so that trust outlasts a change."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Annotated, Self, TypeAlias

from msgspec import Meta, Struct

from rummy_proof.chain.ed25519 import PrivateKey, has_signed

_Key: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
_Signature: TypeAlias = Annotated[str, Meta(max_length=128)]


class Endorsement(Struct, frozen=True):
    """The Ed25519 signature, by `old`, of `rummy-endorsement/1:<old>:<new>`."""

    old: _Key
    new: _Key
    signature: _Signature

    @classmethod
    def of(cls, new: str, *, by: PrivateKey) -> Self:
        return cls(by.public_key, new, by.sign(_text(by.public_key, new)))

    def is_genuine(self) -> bool:
        return has_signed(self.old, _text(self.old, self.new), self.signature)


class ListedKey(Struct, frozen=True):
    key: _Key
    endorsed_by: _Key | None = None
    endorsement: _Signature | None = None


class KeyListing(Struct, frozen=True):
    """A reply of `GET /v1/keys`, as a client reads it. To be listed does not make a key trusted."""

    items: Annotated[list[ListedKey], Meta(min_length=1)]
    withdrawn: list[_Key] = []

    @property
    def keys(self) -> list[str]:
        return [each.key for each in self.items]

    @property
    def endorsements(self) -> list[Endorsement]:
        return [
            Endorsement(each.endorsed_by, each.key, each.endorsement)
            for each in self.items
            if each.endorsed_by and each.endorsement
        ]


def trusted_keys(
    given: Iterable[str], endorsements: Iterable[Endorsement], withdrawn: Collection[str] = ()
) -> list[str]:
    """The `given` keys, and then every key that genuine endorsements lead to from them.

    A withdrawn key is never trusted, and so what it has endorsed does not count.
    """
    return list(trust_paths(given, endorsements, withdrawn))


def trust_paths(
    given: Iterable[str], endorsements: Iterable[Endorsement], withdrawn: Collection[str] = ()
) -> dict[str, tuple[Endorsement, ...]]:
    """Each trusted key, with the fewest endorsements that lead to it from a given key."""
    made_by = defaultdict(list)
    for each in endorsements:
        made_by[each.old].append(each)
    paths: dict[str, tuple[Endorsement, ...]] = {key: () for key in given if key not in withdrawn}
    reached = list(paths)
    for key in reached:
        for each in made_by[key]:
            if each.new not in paths and each.new not in withdrawn and each.is_genuine():
                paths[each.new] = (*paths[key], each)
                reached.append(each.new)
    return paths


def leading_to(key: str, endorsements: Collection[Endorsement]) -> tuple[Endorsement, ...]:
    """The endorsements of `key`, those of its endorsers, and so on back."""
    keys = [key]
    for later in keys:
        keys += {each.old for each in endorsements if each.new == later}.difference(keys)
    return tuple(each for each in endorsements if each.new in keys)


def _text(old: str, new: str) -> bytes:
    return f"rummy-endorsement/1:{old}:{new}".encode()
