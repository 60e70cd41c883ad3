"""What an audit says."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rummy_game.events import BotRevision
from rummy_game.results import Effect
from rummy_proof.chain.findings import Finding
from rummy_proof.chain.wire import Moment

Standing: TypeAlias = Literal[
    "confirmed", "contradicted", "newer", "untrusted", "forged", "other_game"
]
Topic: TypeAlias = Literal["deal", "score", "moves", "movers", "bots", "record", "refusals"]
Verdict: TypeAlias = Literal["sound", "faulty", "unauthenticated", "incomplete"]
_Seats: TypeAlias = Annotated[list[int], Meta(title="SeatNumbers")]


class CheckedReceipt(Struct, frozen=True):
    seq: int
    key: str
    standing: Standing


class Answer(Struct, frozen=True):
    topic: Topic
    question: str
    ok: bool | None
    """True only if the evidence proves it even against a dishonest operator. False if there is a
    fault. Otherwise it is null, and `answer` says whose word you must take."""
    answer: str


class ExportedRuling(Struct, frozen=True):
    at: Moment
    effect: Effect


class Report(Struct, frozen=True):
    game: str
    verdict: Verdict
    """`unauthenticated`: nothing is wrong, but no trusted key signed the last event. `incomplete`:
    nothing is wrong, but the file stops before a trusted receipt, or has `unchecked_bots`."""
    findings: list[Finding]
    """Earliest first."""
    verified_through: int
    """The `seq` that ended the last checked hand."""
    complete: bool
    stacked: bool
    fair_for: _Seats
    """The seats for which the deals are proved fair. Only a signed seat can be one."""
    seats_with_entropy: _Seats
    seats_without_entropy: _Seats
    key: str | None
    """The trusted key that signed the last event."""
    receipts: list[CheckedReceipt]
    unchecked_bots: list[BotRevision]
    """The bots that made moves but that this release cannot run again. Show them beside the
    verdict."""
    unchecked: list[str]
    answers: list[Answer]
    logged: int | None = None
    """The game's index in the public log. Null if the export has no proof of that, or no trusted
    key signed its checkpoint."""
    rulings: list[ExportedRuling] = []
    """The operator's rulings, of which the last counts. They are the operator's word, and have no
    part in the verdict."""
