"""Disputes. Each is a stream of a claim, a report and rulings, and never affects play."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from rummy_events import ids
from rummy_events.audits.evidence import Evidence
from rummy_events.store import stream_ids
from rummy_events.store.aggregate import Recorded, SimpleAggregate
from rummy_events.store.base_store import BaseStore
from rummy_events.store.codec import AnyRecord
from rummy_events.store.errors import AlreadyExists, Damaged, NotFound
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.repository import Repository
from rummy_game.results import Effect
from rummy_proof.audit.report import Report
from rummy_proof.chain.receipts import Receipt
from rummy_proof.chain.records import Event
from rummy_proof.chain.wire import Moment
from rummy_proof.views.hands import HandRecord
from rummy_proof.views.refusals import RefusedCommand
from rummy_refusals import TooNew
from rummy_tournament.events import Official

log = logging.getLogger(__name__)

RulingOutcome: TypeAlias = Annotated[Literal["upheld", "rejected"], Meta(title="RulingOutcome")]


class OwnEvidence(Struct, frozen=True):
    """What a player's own check found. It is the player's word: the audit does not judge it."""

    findings: list[str]
    """A person's own text. Never render it as markup."""
    kept: dict[str, Any]
    """Whatever their client kept: what it asked for, signed and was shown."""


class ClaimText(Struct, frozen=True):
    """What the player wrote. It is kept in the stream's labels, so that it can be erased."""

    text: str = ""
    own_evidence: OwnEvidence | None = None


class Claim(Struct, frozen=True):
    """`seq` and `hash` cite the game as it stood, or as far as it was intact."""

    type: ClassVar[str] = "claim"
    at: Moment
    game: str
    seq: int
    hash: str
    hand: int
    player: str | None
    players: list[str]
    receipts: list[Receipt]
    evidence: Evidence
    fingerprint: bytes = b""
    """The request's fingerprint, if it had an idempotency key."""


class DisputeResult(Struct, frozen=True):
    """The worker's `report` with its evidence, or else its `error`."""

    type: ClassVar[str] = "report"
    report: Report | UnsetType = UNSET
    record: HandRecord | UnsetType | None = UNSET
    refusals: list[RefusedCommand] | UnsetType = UNSET
    error: str | UnsetType = UNSET


class Ruling(Struct, frozen=True):
    type: ClassVar[str] = "ruling"
    at: Moment
    outcome: RulingOutcome
    note: str
    effect: Effect | UnsetType = UNSET
    by: Official = "operator"
    """A director's effect counts only in their tournament."""


class Dispute(NamedTuple):
    id: str
    claim: Claim
    result: DisputeResult | None = None
    rulings: tuple[Ruling, ...] = ()
    written: ClaimText = ClaimText()
    """Not part of the fold. `Disputes.find` fills it in."""

    @property
    def is_ruled(self) -> bool:
        """Whether the operator has ruled. A director cannot take a dispute off their queue."""
        return any(each.by == "operator" for each in self.rulings)


RecordedDispute: TypeAlias = Recorded[Dispute]


class DisputeAggregate(SimpleAggregate[Dispute]):
    name = "dispute"
    event_types = (Claim, DisputeResult, Ruling)
    cached = 50  # A report holds a whole hand, so it is large.

    def evolve(self, state: Dispute | None, record: AnyRecord) -> Dispute:
        match state, record.event:
            case None, Claim() as claim:
                return Dispute(stream_ids.split(record.stream)[1], claim)
            case Dispute() as dispute, DisputeResult() as result:
                return dispute._replace(result=result)
            case Dispute() as dispute, Ruling() as ruling:
                return dispute._replace(rulings=(*dispute.rulings, ruling))
        raise ValueError("a dispute has one claim, which comes first")

    def is_over(self, head: RecordedDispute) -> bool:
        """Most disputes never get another ruling. One that does is brought back for it."""
        return head.state.result is not None

    def stays_in_redis(self, head: RecordedDispute) -> bool:
        return head.state.result is None


def new_id() -> str:
    """Ids sort by age, which is the order of every list."""
    return ids.new_id(5, prefix=f"{time.time_ns() // 1000:014x}")


def stream_of(dispute: str) -> str:
    return stream_ids.join(DisputeAggregate.name, dispute)


class Disputes(Repository[RecordedDispute, Sequence[Event]]):
    def __init__(self, store: BaseStore) -> None:
        super().__init__(store, DisputeAggregate())

    def open(self, dispute: str, claim: Claim, text: ClaimText) -> None:
        """Store a claim. If two claims have the same id, the first is kept."""
        labels = msgspec.json.encode(text)
        with suppress(AlreadyExists):
            self.create(stream_of(dispute), lambda _: [claim], labels=labels, is_random=True)

    def finish(self, dispute: str, result: DisputeResult) -> None:
        """Add the report, unless another worker has done so."""
        self.write(stream_of(dispute), lambda head: [] if head.state.result else [result])

    def fail(self, dispute: str, error: str) -> None:
        self.finish(dispute, DisputeResult(error=error))

    def rule(self, dispute: str, ruling: Ruling, key: RequestKey | None) -> int:
        """Returns the ruling's number, from 1."""
        return len(self.write(stream_of(dispute), lambda _: [ruling], key).head.state.rulings)

    def find(self, dispute: str) -> Dispute | None:
        try:
            state = self.load(stream := stream_of(dispute)).state
        except NotFound:
            return None
        return state._replace(written=self.metadata.labels_as(ClaimText, stream))

    def find_all(self, disputes: Iterable[str]) -> Iterator[Dispute]:
        """A dispute that cannot be read is logged and skipped, so that it hides no others."""
        for dispute in disputes:
            try:
                yield from filter(None, [self.find(dispute)])
            except (Damaged, TooNew) as error:
                log.error("Dispute %s cannot be read. %s", dispute, error)

    def is_pending(self, dispute: str) -> bool | None:
        """Whether it still needs a report. None if it is not in Redis."""
        if not self.archiver.is_in_redis(stream := stream_of(dispute)):
            return None
        try:
            return self.load(stream).state.result is None
        except (Damaged, TooNew) as error:
            # A newer release's worker will finish its own dispute.
            return isinstance(error, TooNew)
