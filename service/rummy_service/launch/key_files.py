"""The keys in a data folder. It lists the public keys itself, since Redis is not trusted to."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec

from rummy_events.store.signed_heads import heads_in
from rummy_proof.chain.ed25519 import PrivateKey, new_private_key
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.chain.succession import Succession, endorsements_from, endorsements_up_to
from rummy_service.launch.data_folder import DataFolder, write_secret
from rummy_service.settings import CannotStart, as_setting, endorsements, public_keys, signing_key

_FILES: Final = {
    "RUMMY_PAST_KEYS": "public-keys",
    "RUMMY_ENDORSEMENTS": "endorsements",
    "RUMMY_WITHDRAWN_KEYS": "withdrawn-keys",
}


def rotate(data: Path, *, is_stolen: bool) -> str:
    """Returns the new public key."""
    if not (data.expanduser() / "signing-key").exists():
        raise CannotStart(f"{data} holds no signing key. Name the server's folder with --data.")
    return KeyFiles(DataFolder(data)).renew(new_private_key(), is_stolen=is_stolen)


class KeyFiles:
    def __init__(self, folder: DataFolder) -> None:
        self._folder, self._key_file = folder, folder.path / "signing-key"

    def complete(self, environ: dict[str, str]) -> None:
        """Add the folder's keys to the settings."""
        if given := environ.get("RUMMY_SIGNING_KEY"):
            self._replace_own_key(_public(signing_key(given)), environ)
        else:
            environ["RUMMY_SIGNING_KEY"] = self._own_key()
        self._add("public-keys", [_public(signing_key(environ["RUMMY_SIGNING_KEY"]))])
        self._endorsements()  # An error should name the file, and not the setting.
        for setting, name in _FILES.items():
            environ[setting] = ",".join([*self._read(name), environ.get(setting, "")])

    def renew(self, private_key: str, *, is_stolen: bool = False) -> str:
        """Give the folder a new key, and return the public one.

        The new key is written last, so that after a crash the command can just be run again.
        """
        new = _public(private_key)
        if self._key_file.exists():
            old = self._own_key()
            if is_stolen:
                successors = (each.new for each in endorsements_from(old, self._successions()))
                self._add("withdrawn-keys", [_public(old), *successors])
            else:
                self._endorse(new, old)
        self._add("public-keys", [new])
        write_secret(self._key_file, private_key)
        return new

    def note(self, successions: Sequence[Succession]) -> None:
        """Keep the keys that the server took by itself, so that the newest can endorse the next."""
        # The server must start even on a full disk.
        with suppress(CannotStart, OSError):
            self._add("successions", [msgspec.json.encode(each).decode() for each in successions])

    def _replace_own_key(self, new: str, environ: dict[str, str]) -> None:
        """Endorse a key from the settings, if the folder has a key of its own that still counts."""
        if not self._read("signing-key") or any(
            new in (x.old, x.new) for x in self._endorsements()
        ):
            return
        withdrawn = {*self._read("withdrawn-keys"), *public_keys(environ, "RUMMY_WITHDRAWN_KEYS")}
        with suppress(CannotStart, OSError):
            own = self._own_key()
            if _public(own) in set(self._read("public-keys")) - withdrawn - {new}:
                self._endorse(new, own)

    def _endorse(self, new: str, private_key: str) -> None:
        made = endorsements_up_to(new, private_key, self._successions())
        # A key that is endorsed but not listed counts as withdrawn, so the list is written first.
        self._add("public-keys", (key for each in made for key in (each.old, each.new)))
        self._add("endorsements", map(as_setting, made))

    def _own_key(self) -> str:
        return signing_key(self._folder.secret("signing-key", new_private_key), self._key_file)

    def _endorsements(self) -> list[Endorsement]:
        return endorsements(
            ",".join(self._read("endorsements")), self._folder.path / "endorsements"
        )

    def _successions(self) -> dict[str, Succession]:
        steps = []
        for line in self._read("successions"):
            with suppress(msgspec.DecodeError):
                steps.append(msgspec.json.decode(line, type=Succession))
        steps += [x for _, head in heads_in(self._folder.path / "signed") for x in head.successions]
        return {step.old: step for step in steps if step.is_genuine()}

    def _read(self, name: str) -> list[str]:
        file = self._folder.path / name
        return file.read_text("utf-8-sig", errors="replace").split() if file.exists() else []

    def _add(self, name: str, lines: Iterable[str]) -> None:
        known = self._read(name)
        if new := [each for each in dict.fromkeys(lines) if each not in known]:
            write_secret(self._folder.path / name, "\n".join([*known, *new]))


def _public(private_key: str) -> str:
    return PrivateKey(private_key).public_key
