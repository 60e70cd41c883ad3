"""A receipt as the server sends it.

A receipt that a caller sends back is read as the looser `Receipt`. A mangled one is then reported
as forged, and not refused as malformed.
"""

from typing import Annotated, Self, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from rummy_game.schema_types import Hash
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.chain.receipts import Receipt

Signature: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{128}$")]


class ReceiptView(Struct, frozen=True, gc=False):
    """The Ed25519 signature, by `key`, of `rummy-receipt/1:<game>:<seq>:<hash>`. Keep it: a later
    history that contradicts it proves a rewrite.
    """

    game: str
    seq: int
    hash: Hash
    key: Hash
    signature: Signature
    endorsements: list[Endorsement] | UnsetType = UNSET
    """Never in a reply. A client adds those that lead to `key`, from `GET /v1/keys`, so that the
    receipt counts in a dispute even if its key is no longer listed."""

    @classmethod
    def of(cls, receipt: Receipt) -> Self:
        return cls(receipt.game, receipt.seq, receipt.hash, receipt.key, receipt.signature)
