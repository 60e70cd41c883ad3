"""Files and keys named on the command line."""

import re
from io import BufferedReader
from pathlib import Path
from typing import Any, Final

import click
import msgspec

from rummy_events.chain.export import MAX_UPLOAD_BYTES, Export, Unreadable, read_export
from rummy_events.chain.receipts import Receipt
from rummy_events.json_text import NotJson, read_json

# Room for the longest signed game, re-indented or saved as UTF-16.
MAX_FILE_BYTES: Final = 4 * MAX_UPLOAD_BYTES
TOO_LARGE: Final = f"it is over {MAX_FILE_BYTES // 2**20} MiB, more than any game"


class UnreadableFile(click.ClickException):
    exit_code = 2

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"Cannot read {str(path)!r}: {cause}.")


def load_export(path: Path) -> Export:
    try:
        return read_export(_load(path))
    except Unreadable as error:
        raise UnreadableFile(path, error) from None


def load_receipts(path: Path) -> list[Receipt]:
    """A receipt, a reply of the API that holds one, or a list of either."""
    value = _load(path)
    try:
        return [
            _receipt_in(item) for item in (value if value and isinstance(value, list) else [value])
        ]
    except msgspec.ValidationError as error:
        raise UnreadableFile(path, f"it does not hold receipts: {error}") from None


def public_key(typed: str) -> str:
    key = "".join(typed.split()).strip("\"'").lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise ValueError("a public key is 64 hex digits, as GET /v1/keys lists them.")
    return key


def opened(path: Path) -> BufferedReader:
    return Path("/dev/stdin" if path == Path("-") else path).open("rb")


def _receipt_in(value: Any) -> Receipt:
    for wrapper in ("view", "receipt"):
        if isinstance(value, dict) and wrapper in value:
            value = value[wrapper]
    return msgspec.convert(value, Receipt)


def _load(path: Path) -> Any:
    try:
        with opened(path) as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableFile(path, error.strerror) from None
    if len(text) > MAX_FILE_BYTES:
        raise UnreadableFile(path, TOO_LARGE)
    try:
        return read_json(text)
    except NotJson as error:
        raise UnreadableFile(path, f"it is not JSON: {error}") from None
