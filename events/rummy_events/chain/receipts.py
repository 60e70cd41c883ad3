"""Receipts: the server's signature on a game's head, which a rewritten history contradicts."""

import secrets
from functools import lru_cache
from typing import Annotated, TypeAlias

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta, Struct

from rummy_events.chain.fold import Game

_Hex: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{1,128}\Z")]


class Receipt(Struct, frozen=True):
    game: Annotated[str, Meta(max_length=64)]
    seq: Annotated[int, Meta(ge=1, le=2**31)]
    hash: _Hex
    key: _Hex
    signature: _Hex

    def is_genuine(self) -> bool:
        """Whether `key` signed this. Whether to trust `key` is for the caller to say."""
        try:
            key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(self.key))
            key.verify(bytes.fromhex(self.signature), _text(self.game, self.seq, self.hash))
        except (InvalidSignature, ValueError):
            return False
        return True


class Signer:
    def __init__(self, private_key: str) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))
        self.public_key = self._key.public_key().public_bytes_raw().hex()
        # Every seat is shown the same head.
        self._signature = lru_cache(maxsize=2048)(self._key.sign)

    def sign(self, game: Game) -> Receipt:
        signature = self._signature(_text(game.id, game.seq, game.hash))
        return Receipt(game.id, game.seq, game.hash, self.public_key, signature.hex())


def new_private_key() -> str:
    return secrets.token_hex(32)


def _text(game: str, seq: int, digest: str) -> bytes:
    return f"rummy-receipt/1:{game}:{seq}:{digest}".encode()
