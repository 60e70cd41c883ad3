"""Disputes. Each is one stream of a claim, a report and rulings, and never affects play."""

import logging
import time
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Final, Literal, NamedTuple, TypeAlias, cast

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from redis import Redis, ResponseError

from rummy_events import ids
from rummy_events.audits.evidence import Evidence
from rummy_events.audits.reports import read_result
from rummy_events.store.archive.database import Database
from rummy_events.store.archive.disputes import ArchivedDisputes
from rummy_events.store.codec import Entry
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis import keys, scripts, snapshots
from rummy_events.store.redis.connection import scan
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.redis.schedule import Schedule
from rummy_proof import times
from rummy_proof.audit.report import Report
from rummy_proof.chain.receipts import Receipt
from rummy_proof.chain.wire import Moment
from rummy_proof.views.hands import HandRecord
from rummy_proof.views.refusals import RefusedCommand

log = logging.getLogger(__name__)

UNREADABLE: Final = (ValueError, KeyError, msgspec.DecodeError)

RulingOutcome: TypeAlias = Annotated[Literal["upheld", "rejected"], Meta(title="RulingOutcome")]


class OwnEvidence(Struct, frozen=True):
    """What a player's own check found. It is the player's word: the audit does not judge it."""

    findings: list[str]
    """A person's own text. Never render it as markup."""
    kept: dict[str, Any]
    """Whatever their client kept: what it asked for, signed and was shown."""


class Claim(Struct, frozen=True):
    """`seq` and `hash` cite the game as it stood, or as far as it was intact."""

    at: Moment
    game: str
    seq: int
    hash: str
    hand: int
    player: str | None
    players: list[str]
    text: str
    receipts: list[Receipt]
    evidence: Evidence
    own_evidence: OwnEvidence | None = None
    fingerprint: bytes = b""
    """The request's fingerprint, if it had an idempotency key."""


class Ruling(Struct, frozen=True):
    at: Moment
    outcome: RulingOutcome
    note: str


class DisputeResult(Struct, frozen=True):
    """The worker's `report` with its evidence, or else its `error`."""

    report: Report | UnsetType = UNSET
    record: HandRecord | UnsetType | None = UNSET
    refusals: list[RefusedCommand] | UnsetType = UNSET
    error: str | UnsetType = UNSET


class Dispute(NamedTuple):
    id: str
    claim: Claim
    result: DisputeResult | None
    rulings: list[Ruling]


def new_id() -> str:
    """Ids sort by age, which is the order of every list."""
    return ids.new_id(5, prefix=f"{time.time_ns() // 1000:014x}")


class Disputes:
    """A dispute moves to the archive once it is quiet, and comes back to Redis for a ruling."""

    def __init__(self, redis: Redis, database: Database) -> None:
        self._redis, self._archived, self._schedule = (
            redis,
            ArchivedDisputes(database),
            Schedule(redis, "archive"),
        )
        self._rule, self._remove_stream = (
            scripts.load(redis, "dispute_rule"),
            scripts.load(redis, "dispute_archive"),
        )
        self._wake = scripts.load(redis, "commands", "dispute_wake")

    def open(self, dispute: str, claim: Claim) -> None:
        """Store a claim. If two claims have the same id, the first is kept."""
        self._schedule.expect(keys.DISPUTE(dispute), 1, times.now())
        # List the id before writing the stream, so that a crash leaves no claim unlisted. Readers
        # skip an id that has no stream.
        for index in (_queue_key(ruled=False), keys.GAME_DISPUTES(claim.game)):
            self._redis.zadd(index, {dispute: 0})
        try:
            self._redis.xadd(keys.DISPUTE(dispute), _fields("claim", claim), "0-1")
        except ResponseError:
            if not self._redis.exists(keys.DISPUTE(dispute)):
                raise

    def finish(self, dispute: str, result: DisputeResult) -> None:
        """Add the report. If the dispute is archived, another worker has reported already."""
        self._redis.xadd(keys.DISPUTE(dispute), _fields("report", result), nomkstream=True)

    def fail(self, dispute: str, error: str) -> None:
        self.finish(dispute, DisputeResult(error=error))

    def rule(self, dispute: Dispute, ruling: Ruling, key: RequestKey | None) -> None:
        """Add a ruling. A retry adds nothing, but finishes any steps that a crash cut short."""
        stream, fields = (
            keys.DISPUTE(dispute.id),
            (msgspec.json.encode(ruling), *(key or (b"", b""))),
        )
        self._schedule.expect(stream, 0, times.now())
        while (earlier := self._rule((stream,), fields)) == 0:
            if not (archived := self._archived.get(dispute.id)):
                raise ArchiveUnavailable(f"dispute {dispute.id} has gone from the archive")
            self._wake((stream,), snapshots.as_arguments(archived.commands()))
        self._redis.zadd(_queue_key(ruled=True), {dispute.id: 0})
        self._redis.zrem(_queue_key(ruled=False), dispute.id)
        self._schedule.expect(stream, 0, times.now())
        if earlier and key:
            key.check_repeats(earlier)

    def find(self, dispute: str) -> Dispute | None:
        entries = self._entries(dispute)
        if not entries and (archived := self._archived.get(dispute)):
            entries = archived.entries()
        return _read(dispute, entries)

    def in_redis(self, dispute: str) -> Dispute | None:
        return _read(dispute, self._entries(dispute))

    def is_pending(self, dispute: str) -> bool | None:
        """Whether it still needs a report.

        Nothing is decoded, so damage cannot stop the sweeper.
        """
        entries = self._entries(dispute)
        return all(fields[b"type"] != b"report" for _, fields in entries) if entries else None

    def archive(self, dispute: str) -> bool:
        """Move a dispute to the archive. Returns False if it changed meanwhile."""
        stream = snapshots.take(self._redis, keys.DISPUTE(dispute))
        if not (stream and (found := _read(dispute, stream.entries()))):
            return False
        self._archived.put(dispute, found.claim.game, stream)
        copy = self._archived.get(dispute)
        if not (copy and all(row in copy.rows for row in stream.rows)):
            return False
        # From now on the archive lists the dispute. A new ruling lists it in Redis again.
        for index in (
            _queue_key(ruled=False),
            _queue_key(ruled=True),
            keys.GAME_DISPUTES(found.claim.game),
        ):
            self._redis.zrem(index, dispute)
        if self._remove_stream((stream.name,), (len(stream.rows),)):
            return True
        self._redis.zadd(_queue_key(ruled=True), {dispute: 0})
        return False

    def of_game(self, game: str) -> list[Dispute]:
        # Read Redis first, so that a dispute that is archived meanwhile is still found.
        ids = {*self._listed(keys.GAME_DISPUTES(game), "", -1), *self._archived.of_game(game)}
        return list(self._readable(sorted(ids)))

    def queue(self, *, ruled: bool, after: str, count: int) -> tuple[list[Dispute], str | None]:
        """A page, oldest first, and the id after which the next one starts."""
        here = self._listed(_queue_key(ruled=ruled), after, count)
        ids = sorted({*here, *self._archived.queue(ruled=ruled, after=after, count=count)})[:count]
        found = [each for each in self._readable(ids) if bool(each.rulings) == ruled]
        return found, ids[-1] if len(ids) == count else None

    def unreadable(self) -> Iterator[str]:
        """The ids of damaged disputes. This reads every dispute, so use it only for maintenance."""
        here = (keys.DISPUTE.ids_in(key)[0] for key in scan(self._redis, keys.DISPUTE))
        for dispute in {*here, *self._archived.all()}:
            try:
                self.find(dispute)
            except UNREADABLE:
                yield dispute

    def _readable(self, ids: Iterable[str]) -> Iterator[Dispute]:
        """Load these disputes. A damaged one is logged and skipped, so that it hides no others."""
        for dispute in ids:
            try:
                yield from filter(None, [self.find(dispute)])
            except UNREADABLE:
                log.error("Dispute %s cannot be read.", dispute)

    def _listed(self, index: str, after: str, count: int) -> list[str]:
        listed = cast("list[bytes]", self._redis.zrangebylex(index, f"({after}", "+", 0, count))
        return [each.decode() for each in listed]

    def _entries(self, dispute: str) -> list[Entry]:
        return cast("list[Entry]", self._redis.xrange(keys.DISPUTE(dispute)))


def _fields(kind: str, data: object) -> dict[Any, Any]:
    return {"type": kind, "data": msgspec.json.encode(data)}


def _read(dispute: str, entries: list[Entry]) -> Dispute | None:
    found: dict[bytes, list[bytes]] = {b"claim": [], b"report": [], b"ruling": []}
    for _, fields in entries:
        found[fields[b"type"]].append(fields[b"data"])
    if not found[b"claim"]:
        return None
    return Dispute(
        dispute,
        msgspec.json.decode(found[b"claim"][0], type=Claim),
        read_result(found[b"report"][0], DisputeResult) if found[b"report"] else None,
        [msgspec.json.decode(each, type=Ruling) for each in found[b"ruling"]],
    )


def _queue_key(*, ruled: bool) -> str:
    return keys.DISPUTE_QUEUE("ruled" if ruled else "open")
