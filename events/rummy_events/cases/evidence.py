"""What the API knows and a worker does not: workers hold no keys."""

from msgspec import Struct

from rummy_proof.chain.findings import Finding
from rummy_proof.chain.receipts import Receipt


class Evidence(Struct, frozen=True):
    """For a stored game, either the `receipt` for its head or the `damage` that forbids one.

    Neither, for a game that is missing or too new.
    """

    keys: list[str]
    receipt: Receipt | None = None
    damage: Finding | None = None
