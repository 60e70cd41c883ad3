"""What a server knows of its keys: which count, which endorsed which, and which were stolen."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Self, cast

import msgspec
from redis import Redis

from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis import keys
from rummy_proof.chain.endorsements import Endorsement, trusted_keys
from rummy_proof.chain.succession import Succession, with_successors


class KeyHistory(NamedTuple):
    listed: Sequence[str] = ()
    endorsements: Sequence[Endorsement] = ()
    withdrawn: Sequence[str] = ()

    def after(self, successions: Mapping[str, Succession]) -> Self:
        """Complete the operator's settings with the keys that the server took by itself."""
        listed = with_successors(self.listed, successions)
        # Leaving a key off the list withdraws it. An endorsement must not bring it back.
        named = (key for each in self.endorsements for key in (each.old, each.new))
        stolen = {*self.withdrawn, *(key for key in named if key not in listed)}
        # A successor is derived from its predecessor, so the two are stolen together.
        stolen.update([x for x in successions if stolen & {*with_successors([x], successions)}])
        withdrawn = with_successors(sorted(stolen), successions)
        return self._replace(listed=[x for x in listed if x not in withdrawn], withdrawn=withdrawn)

    def trusted(self, more: Iterable[Endorsement] = ()) -> list[str]:
        """The keys whose receipts count, given `more` endorsements that a caller has kept."""
        return trusted_keys(self.listed, [*self.endorsements, *more], self.withdrawn)

    def endorsement_of(self, key: str) -> Endorsement | None:
        return next((x for x in self.endorsements if x.new == key and x.old in self.listed), None)


def stored_successions(redis: Redis, known: Iterable[Succession] = ()) -> dict[str, Succession]:
    """The `known` successions and the genuine ones in Redis, by old key."""
    found = {step.old: step for step in known}
    for text in cast("list[bytes]", redis.hvals(keys.SUCCESSIONS())):
        with suppress(msgspec.DecodeError):
            step = msgspec.json.decode(text, type=Succession)
            if step == found.get(step.old) or step.is_genuine():
                found[step.old] = step
    return found


def share_endorsements(redis: Redis, known: Sequence[Endorsement]) -> list[Endorsement]:
    """Add the `known` endorsements to those in Redis, and return all that are genuine.

    An endorsement cannot be made again once its private key is gone, so backups hold them.
    """
    stored = []
    for text in cast("list[bytes]", redis.hvals(keys.ENDORSEMENTS())):
        with suppress(msgspec.DecodeError):
            each = msgspec.json.decode(text, type=Endorsement)
            if each in known or each.is_genuine():
                stored.append(each)
    # A full store must still serve reads. The next call tries again.
    with suppress(*STORE_ERRORS):
        for each in set(known).difference(stored):
            redis.hset(keys.ENDORSEMENTS(), f"{each.old}:{each.new}", msgspec.json.encode(each))
    return list(dict.fromkeys([*known, *stored]))
