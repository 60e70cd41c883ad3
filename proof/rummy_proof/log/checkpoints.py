"""Checkpoints: the log's size and root, signed as c2sp.org/tlog-checkpoint says."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from hashlib import sha256
from typing import Final, NamedTuple, Self

from msgspec import Struct

from rummy_proof.chain.ed25519 import PrivateKey, has_signed

_ED25519: Final = b"\x01"
_KEY_ID_BYTES: Final = 4
_MOST_SIGNATURES: Final = 100
_BODY: Final = re.compile(
    r"(?P<origin>[!-*,-~]{1,255})\n(?P<size>0|[1-9][0-9]{0,18})\n(?P<root>[A-Za-z0-9+/]{43}=)\n"
    r"(?:[^\0-\x1f]+\n)*"
)
_SIGNATURE: Final = re.compile(r"— (\S+) ([A-Za-z0-9+/=]+)")


class Checkpoint(NamedTuple):
    origin: str
    size: int
    root: bytes

    def signed(self, key: PrivateKey) -> str:
        """The signed note. Its key's name is the origin."""
        body = f"{self.origin}\n{self.size}\n{b64encode(self.root).decode()}\n"
        signature = _key_id(self.origin, key.public_key) + bytes.fromhex(key.sign(body.encode()))
        return f"{body}\n— {self.origin} {b64encode(signature).decode()}\n"


class Note(NamedTuple):
    """A checkpoint as it was read. It shows nothing until `signer_among` has found a key."""

    checkpoint: Checkpoint
    body: bytes
    signatures: list[bytes]
    """Those in the origin's name, each with its key id. Witnesses' signatures are left out."""

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises `ValueError` if the text is not a signed checkpoint."""
        body, _, rest = text.rpartition("\n\n")
        lines = [_SIGNATURE.fullmatch(line) for line in rest.removesuffix("\n").split("\n")]
        found = _BODY.fullmatch(body + "\n")
        if not (found and all(lines) and len(lines) <= _MOST_SIGNATURES):
            raise ValueError("it is not a signed checkpoint")
        checkpoint = Checkpoint(found["origin"], int(found["size"]), b64decode(found["root"]))
        own = [b64decode(line[2]) for line in lines if line and line[1] == checkpoint.origin]
        return cls(checkpoint, found[0].encode(), own)

    def named_among(self, keys: Iterable[str]) -> list[str]:
        """The keys that the note claims to be signed by, truly or not."""
        ids = {each[:_KEY_ID_BYTES] for each in self.signatures}
        return [key for key in keys if _key_id(self.checkpoint.origin, key) in ids]

    def signer_among(self, keys: Iterable[str]) -> str | None:
        for key in self.named_among(keys):
            if any(has_signed(key, self.body, x[_KEY_ID_BYTES:].hex()) for x in self.signatures):
                return key
        return None


class LogProof(Struct, frozen=True):
    """Shows that a game has an entry in the public log."""

    index: int
    """The entry's place in the log, from 0."""
    proof: list[str]
    """The inclusion proof of RFC 6962, in base64, from the leaf upwards."""
    checkpoint: str
    """The signed note whose root the proof leads to."""


def _key_id(name: str, key: str) -> bytes:
    return sha256(name.encode() + b"\n" + _ED25519 + bytes.fromhex(key)).digest()[:_KEY_ID_BYTES]
