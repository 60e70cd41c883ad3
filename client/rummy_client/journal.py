"""The client's own copy of a game's events, in a file that is at all times an export.

Each event has a line, and new ones are written over the closing brackets. So a move costs the same
however long the game is, and a crash can spoil only the last lines, which are then fetched again.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

import msgspec

from rummy_client import files
from rummy_proof.chain.export import FILE_FORMAT

_OPENING: Final = b'{"format":"%b","events":[\n' % FILE_FORMAT.encode()
_CLOSING: Final = b"]}\n"
_FIELDS: Final = ("game", "seq", "last", "at", "type", "data", "prev", "hash", "private")


def read(path: Path) -> Iterator[Any]:
    """The saved events, up to the first line that is incomplete."""
    with suppress(FileNotFoundError, ValueError, msgspec.DecodeError):
        for line in path.read_bytes().splitlines()[1:]:
            yield msgspec.json.decode(line.removeprefix(b","))


def rewrite(path: Path, events: Sequence[Any]) -> None:
    files.write(path, _OPENING + _lines(events) + _CLOSING)


def append(path: Path, events: Sequence[Any]) -> None:
    with path.open("r+b") as file:
        file.seek(-len(_CLOSING), os.SEEK_END)
        file.write(_lines(events) + _CLOSING)
        file.flush()
        os.fsync(file.fileno())


def _lines(events: Sequence[Any]) -> bytes:
    kept = ({name: event[name] for name in _FIELDS if name in event} for event in events)
    return b"".join(b"," * (each["seq"] > 1) + msgspec.json.encode(each) + b"\n" for each in kept)
