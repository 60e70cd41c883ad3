"""Files and keys named on the command line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

import click
import msgspec

from rummy_cli.splitting import objects_in
from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.receipts import Receipt
from rummy_proof.json_text import NotJson, read_json

# The parts of a mirror's folder that other commands read.
MIRROR_DATABASE: Final = "mirror.sqlite"
MIRROR_KEYS: Final = "keys.json"
MIRRORED_PUBLIC: Final = "games"
MIRRORED_TOURNAMENTS: Final = "tournaments"
MIRRORED_PRIVATE: Final = "private"


class UnreadableFile(click.ClickException):
    exit_code = 2

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"Cannot read {str(path)!r}: {cause}.")


def is_mirror(path: Path) -> bool:
    with suppress(OSError):
        return (path / MIRROR_DATABASE).is_file()
    return False


def mirrored_games(path: Path) -> list[Path]:
    """The exports that a mirror keeps, without its evidence."""
    folders = (path / MIRRORED_PUBLIC, path / MIRRORED_PRIVATE, path / MIRRORED_TOURNAMENTS)
    try:
        found = [file for each in folders if each.exists() for file in sorted(each.iterdir())]
    except OSError as error:
        raise Unreadable(f"{error.filename}: {error.strerror}") from None
    found = [x for x in found if x.suffix in (".json", ".ndjson") and not x.name.startswith(".")]
    if not found:
        raise Unreadable("the mirror holds no game yet")
    return found


def load_receipts(path: Path) -> list[Receipt]:
    """Read a file of receipts, or of API replies that each hold a receipt."""
    return [receipt for receipt, _ in receipts_in(path)]


def receipts_in(path: Path) -> Iterator[tuple[Receipt, bytes]]:
    """Each receipt, with the text of the object that it came in."""
    try:
        yield from ((_receipt_in(parsed(text)), text) for _, text in objects_in(path))
    except Unreadable as error:
        raise UnreadableFile(path, error) from None
    except msgspec.ValidationError as error:
        raise UnreadableFile(path, f"it does not hold receipts: {error}") from None


def parsed(text: bytes) -> Any:
    try:
        return read_json(text)
    except NotJson as error:
        raise Unreadable(f"it is not JSON: {error}") from None


def public_key(typed: str) -> str:
    key = "".join(typed.split()).strip("\"'").lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise ValueError("a public key is 64 hex digits, as GET /v1/keys lists them.")
    return key


def _receipt_in(value: Any) -> Receipt:
    for wrapper in ("view", "receipt"):
        if isinstance(value, dict) and wrapper in value:
            value = value[wrapper]
    return msgspec.convert(value, Receipt)
