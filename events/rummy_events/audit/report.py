"""What an audit says."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rummy_events.chain.findings import Finding

Standing: TypeAlias = Literal[
    "confirmed", "contradicted", "newer", "untrusted", "forged", "other_game"
]


class CheckedReceipt(Struct, frozen=True):
    seq: int
    key: str
    standing: Standing


class Answer(Struct, frozen=True):
    """`ok` is null where the audit cannot tell, or the question has no yes or no."""

    topic: str
    question: str
    ok: bool | None
    answer: str


class Report(Struct, frozen=True):
    game: str
    verdict: Literal["sound", "faulty", "unauthenticated"]
    findings: list[Finding]
    verified_through: int
    complete: bool
    stacked: bool
    seats_with_entropy: list[int]
    seats_without_entropy: list[int]
    key: str | None
    receipts: list[CheckedReceipt]
    unchecked: list[str]
    answers: list[Answer]
