"""What the API passes to a worker for an audit, since workers hold no signing keys."""

from msgspec import Struct

from rummy_proof.audit.report import ExportedRuling
from rummy_proof.chain.findings import Finding
from rummy_proof.chain.receipts import Receipt
from rummy_proof.log.checkpoints import LogProof


class Evidence(Struct, frozen=True):
    """A stored game has the `receipt` for its head, or the `damage` that prevents signing one.

    A game that is missing or too new has neither.
    """

    keys: list[str]
    receipt: Receipt | None = None
    damage: Finding | None = None
    log: LogProof | None = None
    rulings: list[ExportedRuling] = []
