"""What can be wrong with a record."""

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
    "bad_signature",
    "bot_deviated",
    "missing_game",
    "bad_log",
]


class Finding(Struct, frozen=True):
    """`seq` is the event's place in the file, whatever number the event claims."""

    seq: int
    code: Code
    detail: str


class Fault(Exception):
    """Raised with a finding. If the event is wrong in a second way, `also` is that finding."""

    def __init__(self, seq: int, code: Code, detail: str, also: Finding | None = None) -> None:
        # A detail may quote the file, and the file may be made to flood a reader.
        self.finding = Finding(seq, code, detail[:500])
        self.also = also
