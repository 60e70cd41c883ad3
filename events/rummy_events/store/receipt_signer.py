"""Signs receipts. If the store loses history that a key has signed, that key is retired."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import Final, cast

import msgspec

from rummy_events.store.errors import STORE_ERRORS, Damaged, NotFound
from rummy_events.store.event_store import EventStore
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import run_of
from rummy_events.store.signed_heads import SignedHead, SignedHeads
from rummy_proof import times
from rummy_proof.chain.receipts import Receipt, Signer
from rummy_proof.chain.records import Head
from rummy_proof.chain.succession import Succession, latest_key, with_successors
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
    ) -> None:
        self._store, self._redis = store, store.redis
        self._signed_heads, self._reconnects = signed_heads, reconnects
        self._first_key = self._key = private_key
        self._signer = Signer(private_key)
        self._given_keys = [self._signer.public_key, *past_keys]
        self._successions: dict[str, Succession] = {}
        self._run = ""
        self._lock, self._stopped = Lock(), Event()

    def sign(self, head: Head) -> Receipt:
        self._check_after_reconnect()
        receipt, successions = self._signer.sign(head), list(self._successions.values())
        place = head.id, head.seq, head.hash, head.at
        self._signed_heads.note(SignedHead(receipt.key, *place, self._run, successions))
        return receipt

    def keys(self) -> list[str]:
        """The public keys whose receipts are accepted, the current one first."""
        self._check_after_reconnect()
        return with_successors([self._signer.public_key, *self._given_keys], self._successions)

    def lost_history_at(self, key: str) -> Moment | None:
        return self._successions[key].at if key in self._successions else None

    def strangers(self) -> list[str]:
        """Keys that have signed for this store, but whose receipts are not accepted."""
        return sorted({head.key for head in self._signed_heads.all()} - set(self.keys()))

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
        stored = cast("dict[bytes, bytes]", self._redis.hgetall(keys.SUCCESSIONS()))
        found = {step.old: step for step in (*signed, *self._successions.values())}
        for text in stored.values():
            with suppress(msgspec.DecodeError):
                step = msgspec.json.decode(text, type=Succession)
                if step == found.get(step.old) or step.is_genuine():
                    found[step.old] = step
        for old in found.keys() - {each.decode(errors="replace") for each in stored}:
            self._redis.hsetnx(keys.SUCCESSIONS(), old, msgspec.json.encode(found[old]))
        if found != self._successions:
            self._key = latest_key(self._first_key, found)
            self._signer, self._successions = Signer(self._key), found
