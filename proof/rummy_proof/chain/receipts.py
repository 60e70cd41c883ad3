"""Receipts: the server's signature on a stream's head, which a rewritten history contradicts."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rummy_proof.chain.ed25519 import PrivateKey, has_signed
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.chain.records import Head

_Hex: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{1,128}\Z")]


class Receipt(Struct, frozen=True, omit_defaults=True):
    game: Annotated[str, Meta(max_length=64)]
    seq: Annotated[int, Meta(ge=1, le=2**31)]
    hash: _Hex
    key: _Hex
    signature: _Hex
    endorsements: tuple[Endorsement, ...] = ()
    """Those that lead to `key`. A client adds them, since the server may stop listing them."""

    def is_genuine(self) -> bool:
        """Whether `key` signed this. Whether to trust `key` is for the caller to say."""
        return has_signed(self.key, _text(self.game, self.seq, self.hash), self.signature)


def endorsements_in(receipts: Iterable[Receipt]) -> list[Endorsement]:
    return list(dict.fromkeys(each for receipt in receipts for each in receipt.endorsements))


class Signer:
    def __init__(self, private_key: str) -> None:
        key = PrivateKey(private_key)
        self.public_key = key.public_key
        # Cached, because every seat is shown the same head.
        self._signature = lru_cache(maxsize=2048)(key.sign)

    def sign(self, head: Head) -> Receipt:
        signature = self._signature(_text(head.id, head.seq, head.hash))
        return Receipt(head.id, head.seq, head.hash, self.public_key, signature)


def _text(game: str, seq: int, digest: str) -> bytes:
    return f"rummy-receipt/1:{game}:{seq}:{digest}".encode()
