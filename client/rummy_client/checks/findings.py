"""What can be wrong with what a seat is shown."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rummy_client.text import plain
from rummy_proof.chain import findings as of_the_auditor

Code: TypeAlias = (
    of_the_auditor.Code
    | Literal["wrong_setup", "wrong_seat", "wrong_cards", "not_my_move", "move_denied", "malformed"]
)


class Finding(Struct, frozen=True):
    seq: int
    code: Code
    detail: str

    def __str__(self) -> str:
        return f"Event {self.seq}, {self.code}: {self.detail}"


class Wrong(Exception):
    """A check has failed. `shown` is what the server sent, if no other file will hold it."""

    def __init__(self, seq: int, code: Code, detail: str, shown: object = None) -> None:
        self.findings, self.shown = [Finding(seq, code, plain(detail[:500]))], shown

    @classmethod
    def found(cls, first: of_the_auditor.Finding, *more: of_the_auditor.Finding | None) -> "Wrong":
        wrong = cls(first.seq, first.code, first.detail)
        wrong.findings += [Finding(x.seq, x.code, plain(x.detail)) for x in more if x]
        return wrong
