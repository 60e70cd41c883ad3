"""The stored account of a player or an app, without its name. Each change is one write."""

import hmac
import re
from hashlib import sha256
from typing import Final, Literal, Self

import msgspec
from msgspec import Struct

from rummy_proof.times import Moment

# A token names its account, so checking it is a single read.
_TOKEN: Final = re.compile("rummy_([0-9a-f]{16})_[0-9a-f]{48}")

APP_TOKEN_ID: Final = "app"
"""The id of the token that an app holds for one of its players."""


class Replaced(Struct, frozen=True):
    """How a token was derived from the one that it replaced.

    Until the time `until`, the old token can retry the replacement and get the new token again.
    """

    salt: str
    until: Moment
    is_keyed: bool


class Token(Struct, frozen=True, omit_defaults=True):
    id: str
    digest: str
    label: str | None = None
    created_at: Moment | None = None
    salt: str = ""
    replaced: Replaced | None = None


class Recovery(Struct, frozen=True):
    """What a recovery code brings back. The server never has the code, so cannot open the box."""

    digest: str
    """Of the `lookup`."""
    box: str
    key: str


class Account(Struct, frozen=True, omit_defaults=True):
    tokens: tuple[Token, ...] = ()
    kind: Literal["player", "app"] = "player"
    app: str | None = None
    """The app whose player this is."""
    is_suspended: bool = False
    external_id: str | None = None
    """That app's id for the player."""
    recovery: Recovery | None = None
    is_erased: bool = False
    """An erased account is kept, so that no late request can open it again."""

    @classmethod
    def read(cls, stored: bytes) -> Self:
        """Decode an account. Release 0.1.0 stored just the 32 bytes of one token's digest."""
        if len(stored) == sha256().digest_size:
            return cls((Token(stored.hex()[:16], stored.hex()),))
        return msgspec.json.decode(stored, type=cls)

    def token(self, digest: str) -> Token | None:
        return next(
            (each for each in self.tokens if hmac.compare_digest(each.digest, digest)), None
        )

    def erased(self) -> "Account":
        return Account((), self.kind, self.app, self.is_suspended, is_erased=True)

    def with_token(self, token: Token) -> Self:
        """The account with `token` added. It replaces any token with the same id."""
        tokens = {each.id: each for each in self.tokens} | {token.id: token}
        return msgspec.structs.replace(self, tokens=tuple(tokens.values()))


def owner_of(token: str) -> str | None:
    return parsed[1] if (parsed := _TOKEN.fullmatch(token)) else None


def digest_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def derived(salt: str, *known: str | None) -> str:
    """Derive a secret, so that a retry can get it again although only its digest is stored.

    Deriving it needs both the stored `salt` and the `known` values. Those include something that
    only the requester has, such as their token or idempotency key.
    """
    return hmac.digest(salt.encode(), msgspec.json.encode(known), "sha256").hex()[:48]


def token_for(owner: str, secret: str) -> str:
    return f"rummy_{owner}_{secret}"
