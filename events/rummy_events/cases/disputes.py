"""Disputes: one stream each, from claim to report to ruling. None ever touches a game's play."""

import secrets
import time
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, cast

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from redis import Redis, ResponseError

from rummy_events.audit.report import Report
from rummy_events.cases.evidence import Evidence
from rummy_events.cases.reports import read_result
from rummy_events.chain.receipts import Receipt
from rummy_events.chain.wire import Moment
from rummy_events.store import keys, scripts
from rummy_events.store.codec import Entry
from rummy_events.store.idempotency import RequestKey
from rummy_events.views.hands import HandRecord
from rummy_events.views.refusals import RefusedCommand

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
    """Of the request, if it had an idempotency key."""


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
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(5)}"


class Disputes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._rule = scripts.load(redis, "dispute_rule")

    def open(self, dispute: str, claim: Claim) -> None:
        """Of two claims under one id, the first stands."""
        # Lists skip an id that has no stream, so a crash in between leaves no claim unlisted.
        for index in (_queue_key(ruled=False), keys.GAME_DISPUTES(claim.game)):
            self._redis.zadd(index, {dispute: 0})
        try:
            self._append(dispute, "claim", claim, entry="0-1")
        except ResponseError:
            if not self._redis.exists(keys.DISPUTE(dispute)):
                raise

    def finish(self, dispute: str, result: DisputeResult) -> None:
        self._append(dispute, "report", result)

    def fail(self, dispute: str, error: str) -> None:
        self.finish(dispute, DisputeResult(error=error))

    def rule(self, dispute: Dispute, ruling: Ruling, key: RequestKey | None) -> None:
        """A repeat adds nothing, but finishes what a crash may have cut short."""
        name, fingerprint = key or (b"", b"")
        fields = (msgspec.json.encode(ruling), name, fingerprint)
        if (earlier := self._rule((keys.DISPUTE(dispute.id),), fields)) and key:
            key.check_repeats(earlier)
        self._redis.zadd(_queue_key(ruled=True), {dispute.id: 0})
        self._redis.zrem(_queue_key(ruled=False), dispute.id)

    def find(self, dispute: str) -> Dispute | None:
        found: dict[bytes, list[bytes]] = {b"claim": [], b"report": [], b"ruling": []}
        for _, fields in cast("list[Entry]", self._redis.xrange(keys.DISPUTE(dispute))):
            found[fields[b"type"]].append(fields[b"data"])
        if not found[b"claim"]:
            return None
        return Dispute(
            dispute,
            msgspec.json.decode(found[b"claim"][0], type=Claim),
            read_result(found[b"report"][0], DisputeResult) if found[b"report"] else None,
            [msgspec.json.decode(each, type=Ruling) for each in found[b"ruling"]],
        )

    def is_pending(self, dispute: str) -> bool | None:
        """This decodes nothing, so that no dispute can stop the sweeper."""
        entries = cast("list[Entry]", self._redis.xrange(keys.DISPUTE(dispute)))
        return all(fields[b"type"] != b"report" for _, fields in entries) if entries else None

    def of_game(self, game: str) -> list[Dispute]:
        return self._page(keys.GAME_DISPUTES(game), "", -1)[0]

    def queue(self, *, ruled: bool, after: str, count: int) -> tuple[list[Dispute], str | None]:
        """A page, oldest first, and the id after which the next one starts."""
        return self._page(_queue_key(ruled=ruled), after, count)

    def _page(self, index: str, after: str, count: int) -> tuple[list[Dispute], str | None]:
        listed = cast("list[bytes]", self._redis.zrangebylex(index, f"({after}", "+", 0, count))
        ids = [each.decode() for each in listed]
        return list(filter(None, map(self.find, ids))), ids[-1] if len(ids) == count else None

    def _append(self, dispute: str, kind: str, data: object, entry: str = "*") -> None:
        text = msgspec.json.encode(data)
        self._redis.xadd(keys.DISPUTE(dispute), {"type": kind, "data": text}, entry)


def _queue_key(*, ruled: bool) -> str:
    return keys.DISPUTE_QUEUE("ruled" if ruled else "open")
