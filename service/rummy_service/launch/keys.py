"""The signing keys of a data folder. Their list is kept there too, and never in Redis."""

from pathlib import Path

from rummy_events.chain.ed25519 import new_private_key
from rummy_events.chain.receipts import Signer
from rummy_service.launch.data_folder import DataFolder, write_secret
from rummy_service.settings import CannotStart, signing_key


def current(folder: DataFolder) -> str:
    return signing_key(folder.secret("signing-key", new_private_key), folder.path / "signing-key")


def remember(folder: DataFolder, private_key: str) -> list[str]:
    """Every public key that this folder has signed with, this one included."""
    known = folder.secret("public-keys", str).split()
    if (key := Signer(private_key).public_key) not in known:
        known.append(key)
        write_secret(folder.path / "public-keys", "\n".join(known))
    return known


def rotate(data: Path) -> str:
    """Returns the new public key."""
    if not (data.expanduser() / "signing-key").exists():
        raise CannotStart(f"{data} holds no signing key. Name the server's folder with --data.")
    return renew(DataFolder(data))


def renew(folder: DataFolder) -> str:
    if (folder.path / "signing-key").exists():
        remember(folder, current(folder))
    write_secret(folder.path / "signing-key", new_private_key())
    return remember(folder, current(folder))[-1]
