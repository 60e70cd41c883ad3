"""Who the client is on one server, and which of that server's keys it trusts."""

import logging
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct

from rummy_client import files
from rummy_client.api import Api, shaped
from rummy_client.checks.clocks import Instant
from rummy_client.errors import ClientError, KeyChanged
from rummy_client.reveals import Reveals
from rummy_game.sealing import HEX_32_BYTES
from rummy_proof.chain.ed25519 import PrivateKey, new_private_key

log = logging.getLogger("rummy_client")

SAFE_ID: Final = re.compile(r"\A[A-Za-z0-9_-]{1,128}\Z")
SafeId: TypeAlias = Annotated[str, Meta(pattern=SAFE_ID.pattern)]
"""An id, a token or an invite: safe in a URL, in a header and on a terminal."""


class Named(Struct):
    id: SafeId


class WithToken(Named):
    token: SafeId


class _Key(Struct):
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class _Keys(Struct):
    items: Annotated[list[_Key], Meta(min_length=1)]


class _Saved(Struct, omit_defaults=True):
    server: str
    id: str
    token: str
    private_key: str
    server_keys: list[str]
    rotation: str = ""
    """The `Idempotency-Key` of a token replacement that is under way, until its reply is saved."""


class Player:
    """The account and keys in a folder.

    On the folder's first use it signs up, unless `api` has a token. It also pins the server's keys:
    `keys` if given, or else those that the server lists.
    """

    def __init__(self, api: Api, name: str, folder: Path, keys: Sequence[str] = ()) -> None:
        self.api, self._path, self._rotated = api, folder / "player.json", set[str]()
        with files.lock(files.make_folder(folder), wait=True):
            if not (saved := files.load(self._path, _Saved)):
                pinned = list(map(checked_key, keys)) or listed_keys(api)
                saved = _Saved(api.server, *_account(api, name), new_private_key(), pinned)
                files.save(self._path, saved)
            if saved.server != api.server:
                raise ClientError(f"{folder} holds a player of {saved.server}. Use another folder.")
            if api.token and api.token != saved.token:
                if _account(api, name)[0] != saved.id:
                    raise ClientError(f"{folder} holds another player than the token's.")
                saved.token, saved.rotation = api.token, ""
                files.save(self._path, saved)
            api.token = saved.token
            if saved.rotation:
                self._rotate(saved)
        self.id, self.signing_key = saved.id, PrivateKey(saved.private_key)
        self.server_keys, self.reveals = saved.server_keys, Reveals(api, folder)
        self.sent_at: dict[str, dict[int, Instant]] = {}
        """When each request was sent, by game, for `Clocks`. It is never saved, because monotonic
        times do not outlast a run."""
        for key in keys:
            if key not in self.server_keys:
                self.trust(key)

    def trust(self, key: str) -> None:
        with self._saved() as saved:
            keys = [*saved.server_keys, checked_key(key)]
            saved.server_keys = self.server_keys = list(dict.fromkeys(keys))
            files.save(self._path, saved)

    def replace_token(self) -> None:
        """Replace the token. The request is saved first, so the next run can finish it."""
        with self._saved() as saved:
            saved.rotation = saved.rotation or secrets.token_hex(16)
            files.save(self._path, saved)
            self._rotate(saved)

    def admit(self, key: str) -> None:
        """Let play go on under a new key, if the server lists it beside a trusted one.

        That looks like a rotation. But anybody can list an old key beside a new one, so the new key
        does not become trusted.
        """
        if key in self.server_keys or key in self._rotated:
            return
        listed = listed_keys(self.api)
        if key not in listed or set(listed).isdisjoint(self.server_keys):
            raise KeyChanged(key)
        self._rotated.add(key)
        log.warning("The server has a new key, %s. Once you are sure of it, trust it.", key)

    @contextmanager
    def _saved(self) -> Iterator[_Saved]:
        with files.lock(self._path.parent, wait=True):
            if not (saved := files.load(self._path, _Saved)):
                raise ClientError(f"{self._path} is gone.")
            yield saved

    def _rotate(self, saved: _Saved) -> None:
        reply = self.api.with_token(saved.token).post("/v1/players/me/token", key=saved.rotation)
        saved.token, saved.rotation = shaped(reply, WithToken).token, ""
        files.save(self._path, saved)
        self.api.token = saved.token


def checked_key(key: str) -> str:
    if not HEX_32_BYTES.match(key):
        raise ValueError("A public key is 64 lower-case hex digits.")
    return key


def _account(api: Api, name: str) -> tuple[str, str]:
    """The player's id and token. Signs up if `api` has no token."""
    if api.token:
        return shaped(api.get("/v1/players/me"), Named).id, api.token
    me = shaped(api.post("/v1/players", {"name": name}), WithToken)
    return me.id, me.token


def listed_keys(api: Api) -> list[str]:
    return [each.key for each in shaped(api.get("/v1/keys"), _Keys).items]
