"""Files that only their owner can read, and that survive a crash whole."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from rummy_client.errors import ClientError

_T = TypeVar("_T")


def name_for(chosen: str) -> str:
    """A safe file name for an id. The server chooses ids, so they are hashed and never used as
    is."""
    return sha256(chosen.encode()).hexdigest()[:32]


def make_folder(path: Path) -> Path:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)
        _sync(path.parent)
    return path


def save(path: Path, value: object) -> None:
    write(path, msgspec.json.encode(value) + b"\n")


def write(path: Path, text: bytes) -> None:
    with replacing(path) as file:
        file.write(text)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write atomically and sync to disk. A reader finds the old text or the new, never a part."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "w+b") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    except BaseException:
        Path(draft).unlink(missing_ok=True)
        raise
    _sync(path.parent)


def load(path: Path, shape: type[_T]) -> _T | None:
    """None if the file is missing. A damaged file raises, since starting afresh would lose a
    key."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise ClientError(f"{path} is damaged: {error}") from None


def lock(folder: Path, *, wait: bool) -> BinaryIO:
    """Lock the folder until the returned file is closed or the process dies.

    Without `wait`, raises `BlockingIOError` if the lock is taken.
    """
    file = os.fdopen(os.open(folder / "lock", os.O_WRONLY | os.O_CREAT, 0o600), "wb")
    try:
        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BaseException:
        file.close()
        raise
    return file


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
