"""Signs receipts. If the store loses history that a key has signed, that key is retired."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from threading import Event, Lock, Thread
from typing import Final, cast

import msgspec

from rummy_events.store.errors import STORE_ERRORS, Damaged, NotFound
from rummy_events.store.event_store import EventStore
from rummy_events.store.key_history import KeyHistory, share_endorsements, stored_successions
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import run_of
from rummy_events.store.signed_heads import SignedHead, SignedHeads
from rummy_proof import times
from rummy_proof.chain.ed25519 import PrivateKey
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.chain.receipts import Receipt, Signer
from rummy_proof.chain.records import Head
from rummy_proof.chain.succession import Succession, endorsements_from, latest_key
from rummy_proof.log.checkpoints import Checkpoint
from rummy_proof.times import Moment
from rummy_refusals import TooNew

log = logging.getLogger(__name__)

CLAIM_SECONDS: Final = 3
"""How long after its last beat a key still counts as in use."""

_BEAT_SECONDS: Final = 1


class ReconnectCounter:
    """Counts new connections to Redis. A restart or a failover always causes one."""

    def __init__(self) -> None:
        self.count, self.checked = 1, 0

    def add(self) -> None:
        self.count += 1


class ReceiptSigner:
    def __init__(
        self,
        store: EventStore,
        signed_heads: SignedHeads,
        reconnects: ReconnectCounter,
        *,
        private_key: str,
        past_keys: Sequence[str],
        endorsements: Sequence[Endorsement] = (),
        withdrawn_keys: Sequence[str] = (),
    ) -> None:
        self._store, self._redis = store, store.redis
        self._signed_heads, self._reconnects = signed_heads, reconnects
        self._first_key = self._key = private_key
        self._signer = Signer(private_key)
        self._given_keys = [self._signer.public_key, *past_keys]
        self._as_set = KeyHistory(self._given_keys, endorsements, withdrawn_keys)
        self._endorsements = list(endorsements)
        self._successions: dict[str, Succession] = {}
        self._run = ""
        self._lock, self._stopped = Lock(), Event()

    def sign(self, head: Head) -> Receipt:
        self._check_after_reconnect()
        receipt, successions = self._signer.sign(head), list(self._successions.values())
        place = head.id, head.seq, head.hash, head.at
        self._signed_heads.note(SignedHead(receipt.key, *place, self._run, successions))
        return receipt

    def sign_checkpoint(self, checkpoint: Checkpoint) -> str:
        self._check_after_reconnect()
        return _signed_note(checkpoint, self._key)

    def keys(self) -> list[str]:
        """The public keys that the server lists, the current one first."""
        listed = self.history().listed
        return list(dict.fromkeys([self._signer.public_key, *listed]))

    def history(self) -> KeyHistory:
        self._check_after_reconnect()
        return self._as_set.after(self._successions)._replace(endorsements=self._endorsements)

    def successions(self) -> list[Succession]:
        return list(self._successions.values())

    def lost_history_at(self, key: str) -> Moment | None:
        return self._successions[key].at if key in self._successions else None

    def strangers(self) -> list[str]:
        """Keys that have signed for this store, but are neither listed nor withdrawn."""
        known = {*self.keys(), *self.history().withdrawn}
        return sorted({head.key for head in self._signed_heads.all()} - known)

    def check(self) -> bool:
        """Take a new key if history was lost. True if this process was the one to find that."""
        count, signed = self._reconnects.count, self._signed_heads.all()
        self._read_successions(*(step for head in signed for step in head.successions))
        key, run = self._signer.public_key, run_of(self._redis)
        # A restore counts as lost history, except for the one key that it names as new, if any.
        restored = cast("bytes | None", self._redis.get(keys.RESTORED()))
        is_lost = restored not in (None, key.encode()) or any(
            head.key == key
            and head.run != run
            and not self._store.has_event(head.game, head.seq, head.hash)
            for head in signed
        )
        is_first = is_lost and self._retire()
        if restored is not None:
            self._redis.delete(keys.RESTORED())
        self._read_successions()
        self._run, self._reconnects.checked = run, count
        return is_first

    def reconcile(self) -> None:
        """Rebuild the streams in Redis, until the store fails. `rummy rebuild` does the rest."""
        with suppress(*STORE_ERRORS):
            for stream in self._store.streams.ids():
                with suppress(Damaged, NotFound, TooNew):
                    self._store.repository_of(stream).rebuild(stream)

    def start_beating(self) -> None:
        Thread(target=self._keep_beating, daemon=True).start()

    def stop_beating(self) -> None:
        self._stopped.set()
        with suppress(*STORE_ERRORS):
            self._signed_heads.save()

    def _keep_beating(self) -> None:
        while not self._stopped.wait(_BEAT_SECONDS):
            with suppress(*STORE_ERRORS):
                self._redis.set(keys.SIGNING(), self._given_keys[0], ex=CLAIM_SECONDS)
                self._check_after_reconnect()
                self._read_successions()
                self._signed_heads.save()

    def _check_after_reconnect(self) -> None:
        if self._reconnects.checked != self._reconnects.count:
            with self._lock:
                if self._reconnects.checked != self._reconnects.count and self.check():
                    Thread(target=self.reconcile, daemon=True).start()

    def _retire(self) -> bool:
        step = Succession.after(self._key, times.now())
        if not self._redis.hsetnx(keys.SUCCESSIONS(), step.old, msgspec.json.encode(step)):
            # A succession is stored already. If it is forged, overwrite it to retire the old key.
            self._read_successions()
            if step.old in self._successions:
                return False
            self._redis.hset(keys.SUCCESSIONS(), step.old, msgspec.json.encode(step))
        self._store.replicas.confirm(keys.SUCCESSIONS())
        log.error(
            "The store has lost history that key %s signed, so receipts are now signed by %s. "
            "Run `rummy rebuild`, then `rummy check`.",
            step.old,
            step.new,
        )
        return True

    def _read_successions(self, *signed: Succession) -> None:
        """Load the key successions and switch to the latest key. Put back any that Redis lost."""
        found = stored_successions(self._redis, (*signed, *self._successions.values()))
        for old, step in found.items():
            if not self._redis.hexists(keys.SUCCESSIONS(), old):
                self._redis.hsetnx(keys.SUCCESSIONS(), old, msgspec.json.encode(step))
        if found != self._successions:
            self._endorsements = [*self._endorsements, *endorsements_from(self._first_key, found)]
            self._key = latest_key(self._first_key, found)
            self._signer, self._successions = Signer(self._key), found
        # Another thread may add to the list while this one waits for Redis.
        shared = share_endorsements(self._redis, self._endorsements)
        self._endorsements = list(dict.fromkeys([*self._endorsements, *shared]))


@lru_cache(maxsize=4)
def _signed_note(checkpoint: Checkpoint, private_key: str) -> str:
    """Cached, because every game in a download has the same checkpoint."""
    return checkpoint.signed(PrivateKey(private_key))
