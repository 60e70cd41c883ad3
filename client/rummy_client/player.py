"""Who the client is on one server, and which of that server's keys it trusts."""

import logging
import re
from pathlib import Path
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct

from rummy_client import files
from rummy_client.api import Api, shaped
from rummy_client.errors import ClientError, KeyChanged
from rummy_events.chain.ed25519 import PrivateKey, new_private_key
from rummy_game.sealing import HEX_32_BYTES

log = logging.getLogger("rummy_client")

WORD: Final = re.compile(r"\A[A-Za-z0-9_-]{1,128}\Z")
Word: TypeAlias = Annotated[str, Meta(pattern=WORD.pattern)]
"""An id, a token or an invite: safe in a URL, in a header and on a terminal."""


class _SignedUp(Struct):
    id: Word
    token: Word


class _Key(Struct):
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class _Keys(Struct):
    items: Annotated[list[_Key], Meta(min_length=1)]


class _Saved(Struct):
    server: str
    id: str
    token: str
    private_key: str
    server_keys: list[str]


class Player:
    """Signs up on a folder's first use, and pins the keys that the server lists then."""

    def __init__(self, api: Api, name: str, folder: Path) -> None:
        self._path, self._rotated = folder / "player.json", set[str]()
        with files.lock(files.make_folder(folder), wait=True):
            if not (saved := files.load(self._path, _Saved)):
                keys = _listed(api)
                me = shaped(api.post("/v1/players", {"name": name}), _SignedUp)
                saved = _Saved(api.server, me.id, me.token, new_private_key(), keys)
                files.save(self._path, saved)
        if saved.server != api.server:
            raise ClientError(f"{folder} holds a player of {saved.server}. Use another folder.")
        api.token = saved.token
        self.api, self.id, self.pen = api, saved.id, PrivateKey(saved.private_key)
        self.server_keys = saved.server_keys

    def trust(self, key: str) -> None:
        if not HEX_32_BYTES.match(key):
            raise ValueError("A public key is 64 lower-case hex digits.")
        with files.lock(self._path.parent, wait=True):
            if not (saved := files.load(self._path, _Saved)):
                raise ClientError(f"{self._path} is gone.")
            saved.server_keys = self.server_keys = list(dict.fromkeys([*saved.server_keys, key]))
            files.save(self._path, saved)

    def admit(self, key: str) -> None:
        """Play goes on under a key that looks like a rotation. But anybody can list an old key
        beside a new one, so the new one is not trusted for that."""
        if key in self.server_keys or key in self._rotated:
            return
        listed = _listed(self.api)
        if key not in listed or set(listed).isdisjoint(self.server_keys):
            raise KeyChanged(key)
        self._rotated.add(key)
        log.warning("The server has a new key, %s. Once you are sure of it, trust it.", key)


def _listed(api: Api) -> list[str]:
    return [each.key for each in shaped(api.get("/v1/keys"), _Keys).items]
