"""What an audit says."""

from typing import Literal, TypeAlias

from msgspec import Struct

Code: TypeAlias = Literal[
    "broken_chain",
    "bad_receipt",
    "contradicted_receipt",
    "broken_commitment",
    "wrong_deal",
    "illegal_move",
    "wrong_score",
    "early_clock",
]
Standing: TypeAlias = Literal[
    "confirmed", "contradicted", "newer", "untrusted", "forged", "other_game"
]


class Finding(Struct, frozen=True):
    """`seq` is the event's place in the file, whatever number the event claims."""

    seq: int
    code: Code
    detail: str


class Fault(Exception):
    def __init__(self, seq: int, code: Code, detail: str) -> None:
        # A detail may quote the file, and the file may be made to flood a reader.
        self.finding = Finding(seq, code, detail[:500])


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
