"""Ed25519, with keys and signatures in hex.

libsodium is the strictest of the usual verifiers, so what the server accepts, all of them do.
"""

import secrets
from contextlib import suppress

from nacl.bindings import crypto_core_ed25519_is_valid_point
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey


class PrivateKey:
    def __init__(self, private_key: str) -> None:
        self._key = SigningKey(bytes.fromhex(private_key))
        self.public_key = bytes(self._key.verify_key).hex()

    def sign(self, text: bytes) -> str:
        return self._key.sign(text).signature.hex()


def new_private_key() -> str:
    return secrets.token_hex(32)


def is_public_key(key: str) -> bool:
    """Whether `key` is a valid point, and not one of the few for which anybody can sign."""
    return crypto_core_ed25519_is_valid_point(bytes.fromhex(key))


def has_signed(key: str, text: bytes, signature: str) -> bool:
    with suppress(BadSignatureError, ValueError):
        VerifyKey(bytes.fromhex(key)).verify(text, bytes.fromhex(signature))
        return True
    return False
