"""Which of the server's keys the mirror trusts.

They are kept in the shape of a reply of `GET /v1/keys`, so that `rummy verify` can read them. Those
with no endorsement there are the user's own, or else those that the server listed at first.
"""

from collections.abc import Sequence

import msgspec

from rummy_cli.files import MIRROR_KEYS
from rummy_cli.mirror.folder import Folder
from rummy_cli.mirror.messages import Unfinished, say
from rummy_cli.mirror.server import Server
from rummy_proof.chain.endorsements import Endorsement, KeyListing, ListedKey, trust_paths


class Trust:
    """Keys that are `given` take the place of those that the folder has kept."""

    def __init__(
        self, folder: Folder, server: Server, given: Sequence[str], held: Sequence[Endorsement]
    ) -> None:
        self._folder, self._server, self._file = folder, server, folder.path / MIRROR_KEYS
        self._kept, self._given = self._load(), list(dict.fromkeys(given))
        self._first = self._given or _first_keys(self._kept)
        self._endorsements = [*self._kept.endorsements, *held]
        self._withdrawn = self._kept.withdrawn
        self._listed: list[str] = []
        self.keys: list[str] = []
        self._current = ""
        """The key that signed the server's latest checkpoint."""

    def refresh(self) -> None:
        listing = self._server.get("/v1/keys").read_as(KeyListing)
        self._listed, self._first = listing.keys, self._first or listing.keys
        offered = [*self._endorsements, *listing.endorsements]
        newly = [key for key in trust_paths(self._first, offered) if key in listing.withdrawn]
        self._withdrawn = sorted({*self._withdrawn, *newly})
        paths = trust_paths(self._first, offered, self._withdrawn)
        self.keys, self._endorsements = list(paths), [path[-1] for path in paths.values() if path]
        if self._first == _first_keys(self._kept):
            self._save()

    def keep(self, signer: str) -> None:
        """Call this once a trusted key has signed, so that a mistyped key replaces nothing."""
        self._current = signer
        self._save()

    def may_have_lost_history(self, key: str) -> bool:
        """A server that loses history gives up its key, and its log takes a new id."""
        return key != self._current and self._folder.value("SELECT count(*) FROM logs") > 1

    def advice(self) -> str:
        """What to do about a signature by a key that is not trusted."""
        if not (unknown := [key for key in self._listed if key not in self.keys]):
            return "The server lists no key that could have signed it."
        return (
            f"The server lists key {unknown[0]}, which no trusted key has endorsed. That can "
            "follow a restore or a stolen key, or this may be another server. If the operator "
            "confirms the key, pass it with --key, along with any older key that you still trust."
        )

    def _load(self) -> KeyListing:
        if not self._file.exists():
            return KeyListing([])
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=KeyListing)
        except ValueError as error:
            raise Unfinished(f"Cannot read {self._file}: {error}.") from None

    def _save(self) -> None:
        endorsed = (ListedKey(each.new, each.old, each.signature) for each in self._endorsements)
        kept = KeyListing([*map(ListedKey, self._first), *endorsed], self._withdrawn)
        if kept == self._kept:
            return
        self._folder.write(self._file, msgspec.json.format(msgspec.json.encode(kept)) + b"\n")
        if not (self._given or self._kept.keys):
            say("No --key was given, so the keys that the server lists now are trusted and kept:")
            for key in self._first:
                say(f"  {key}")
        for each in self._endorsements:
            if each.new not in self._kept.keys:
                say(f"Key {each.new} is trusted, since key {each.old[:16]} endorsed it.")
        self._kept = kept


def _first_keys(kept: KeyListing) -> list[str]:
    return [each.key for each in kept.items if not each.endorsement]
