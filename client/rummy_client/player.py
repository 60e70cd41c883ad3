"""Who the client is on one server, and which of that server's keys it trusts."""

import logging
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct, field

from rummy_client import files
from rummy_client.api import Api, shaped
from rummy_client.checks.clocks import Instant
from rummy_client.errors import ClientError, KeyChanged, OtherDeviceNeeded, Refused, SignedOut
from rummy_client.opponents import Opponents
from rummy_client.reveals import Reveals
from rummy_client.server_keys import ServerKeys, listed_keys
from rummy_game.sealing import HEX_32_BYTES
from rummy_proof.chain.ed25519 import PrivateKey, new_private_key
from rummy_proof.chain.endorsements import Endorsement, leading_to

log = logging.getLogger("rummy_client")

SAFE_ID: Final = re.compile(r"\A[A-Za-z0-9_-]{1,128}\Z")
SafeId: TypeAlias = Annotated[str, Meta(pattern=SAFE_ID.pattern)]
"""An id, a token or an invite: safe in a URL, in a header and on a terminal."""
Hex32: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]

_FILE: Final = "player.json"


class Named(Struct):
    id: SafeId


class WithToken(Named):
    token: SafeId


class _Saved(ServerKeys, omit_defaults=True):
    server: str
    id: str
    token: str
    private_key: str
    """The key for new seats. Empty if the caller gives the key at each start."""
    rotation: str = ""
    """The `Idempotency-Key` of a token replacement that is under way, until its reply is saved."""
    signs_out_others: bool = False
    """Whether that replacement also revokes every other token."""
    earlier_keys: list[str] = field(default_factory=list)
    """Private keys that the player used before, kept for the games that they sit in."""

    def take_key(self, private_key: str) -> None:
        """Use this key for new seats. One that was given up stays so, since a thief may have it."""
        if private_key not in (self.private_key, *self.earlier_keys):
            self.earlier_keys += filter(None, [self.private_key])
            self.private_key = private_key


class Player:
    """The account and keys in a folder.

    On the folder's first use it signs up, unless `api` has a token. It also pins the server's keys:
    `keys` if given, or else those that the server lists.
    """

    def __init__(
        self,
        api: Api,
        name: str,
        folder: Path,
        keys: Sequence[str] = (),
        private_key: str | None = None,
        *,
        stores_key: bool = True,
    ) -> None:
        self.api, self._path, self._admitted = api, folder / _FILE, set[str]()
        if private_key is not None:
            _checked_private(private_key)
        self._unstored_key = None if stores_key else private_key
        with files.lock(files.make_folder(folder), wait=True):
            if not (saved := _load(folder, api.server)):
                listing = None if keys else listed_keys(api)
                pinned = listing.keys if listing else list(map(checked_key, keys))
                first_key = "" if self._unstored_key else private_key or new_private_key()
                saved = _Saved(api.server, *_account(api, name), first_key, server_keys=pinned)
                if listing:
                    saved.learn(listing)
                    self._admitted.update(pinned)
                files.save(self._path, saved)
            if api.token and api.token != saved.token:
                if _account(api, name)[0] != saved.id:
                    raise ClientError(f"{folder} holds another player. Use another folder.")
                saved.token, saved.rotation, saved.signs_out_others = api.token, "", False
                files.save(self._path, saved)
            if private_key and stores_key and private_key != saved.private_key:
                saved.take_key(private_key)
                files.save(self._path, saved)
            api.token = saved.token
            if saved.rotation:
                self._rotate(saved)
        self.id = saved.id
        self._use_keys_of(saved)
        self.reveals = Reveals(api, folder)
        self.opponents = Opponents(saved.id, folder / "opponents")
        self.sent_at: dict[str, dict[int, Instant]] = {}
        """When each request was sent, by game, for `Clocks`. It is never saved, because monotonic
        times do not outlast a run."""
        for key in keys:
            if key not in saved.server_keys:
                self.trust(key)

    @property
    def private_key(self) -> str:
        """The key for new seats. It is read each time, since another process may change it."""
        if key := self._unstored_key or self._read().private_key:
            return key
        raise ClientError(f"The key of {self._path.parent} comes from an app's secret. Give it.")

    @property
    def earlier_keys(self) -> tuple[str, ...]:
        return tuple(self._read().earlier_keys)

    def add_earlier_keys(self, private_keys: Sequence[str]) -> None:
        with self._saved() as saved:
            new = {*map(_checked_private, private_keys)} - {saved.private_key, *saved.earlier_keys}
            saved.earlier_keys += sorted(new)
            files.save(self._path, saved)

    @property
    def public_key(self) -> str:
        return PrivateKey(self.private_key).public_key

    def key_for(self, game_id: str, public_key: str | None) -> PrivateKey:
        """The private key behind a seat's key."""
        saved = self._read()
        for each in filter(None, (self._unstored_key, saved.private_key, *saved.earlier_keys)):
            if (key := PrivateKey(each)).public_key == public_key:
                return key
        how = f"the key {public_key[:16]}, which this device lacks" if public_key else "no key"
        raise OtherDeviceNeeded(
            f"Your seat in game {game_id} was taken with {how}. Open the device that sat down. "
            "If none of yours did, somebody else sat in your name."
        )

    def trust(self, key: str) -> None:
        with self._saved() as saved:
            saved.pin(checked_key(key))
            files.save(self._path, saved)
            self._use_keys_of(saved)

    def replace_token(self, *, signs_out_others: bool = False) -> None:
        """Replace the token. The request is saved first, so the next run can finish it."""
        if signs_out_others and self._unstored_key:
            raise ClientError("This player's key comes from an app's secret, and cannot change.")
        with self._saved() as saved:
            if saved.rotation and saved.signs_out_others != signs_out_others:
                self._rotate(saved)
            saved.rotation = saved.rotation or secrets.token_hex(16)
            saved.signs_out_others = signs_out_others
            files.save(self._path, saved)
            self._rotate(saved)

    def admit(self, key: str) -> None:
        """Let play go on under a key that has signed a receipt. The server is asked about it once.

        Anybody can list a key, so a new one becomes trusted only if a trusted one has endorsed it.
        """
        if key in self._admitted:
            return
        listing = listed_keys(self.api)
        with self._saved() as saved:
            if saved.learn(listing):
                files.save(self._path, saved)
            self._use_keys_of(saved)
        if key not in self.server_keys:
            if key not in listing.keys:
                raise KeyChanged(key)
            log.warning("The server has a new key, %s. Once you are sure of it, trust it.", key)
        self._admitted.add(key)

    def endorsements_of(self, key: str) -> tuple[Endorsement, ...]:
        return leading_to(key, self._endorsements)

    def is_new(self, key: str) -> bool:
        return key not in (*self.server_keys, *self._withdrawn)

    def _use_keys_of(self, saved: ServerKeys) -> None:
        self.server_keys, self._endorsements = saved.trusted(), saved.endorsements
        self._withdrawn = saved.withdrawn_keys

    def _read(self) -> _Saved:
        if not (saved := files.load(self._path, _Saved)):
            raise ClientError(f"{self._path} is gone.")
        return saved

    @contextmanager
    def _saved(self) -> Iterator[_Saved]:
        with files.lock(self._path.parent, wait=True):
            yield self._read()

    def _rotate(self, saved: _Saved) -> None:
        api, key = self.api.with_token(saved.token), saved.rotation
        is_alone = saved.signs_out_others
        saved.rotation, saved.signs_out_others = "", False
        try:
            if is_alone:
                reply = api.post("/v1/players/me/tokens", {"revoke_others": True}, key=key)
            else:
                reply = api.post("/v1/players/me/token", key=key)
        except SignedOut:
            # The saved request may be the only way to a token that an earlier try made.
            raise
        except Refused:
            # Give the request up, or every later start would be refused too.
            files.save(self._path, saved)
            raise
        saved.token = shaped(reply, WithToken).token
        if is_alone:
            saved.take_key(new_private_key())
        files.save(self._path, saved)
        self.api.token = saved.token


def player_in(folder: Path, server: str) -> str | None:
    """The id of the folder's player, if it has one."""
    saved = _load(folder, server)
    return saved.id if saved else None


def _load(folder: Path, server: str) -> _Saved | None:
    saved = files.load(folder / _FILE, _Saved)
    if saved and saved.server != server:
        raise ClientError(f"{folder} holds a player of {saved.server}. Use another folder.")
    return saved


def _checked_private(key: str) -> str:
    if not HEX_32_BYTES.match(key):
        raise ValueError("A private key is 64 lower-case hex digits.")
    return key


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
