"""Files that only their owner can read, and that survive a crash whole."""

import errno
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, Final, Self, TypeVar
from urllib.parse import quote, urlsplit

import filelock
import msgspec

from rummy_client.errors import ClientError

_T = TypeVar("_T")

# Windows cannot open a folder, and some file systems cannot sync one.
_CANNOT_SYNC_A_FOLDER: Final = (errno.EACCES, errno.EPERM, errno.EBADF, errno.EINVAL, errno.ENOTSUP)
_NO_MODE: Final = -1
_DEVICE: Final = re.compile(r"^(con|prn|aux|nul|com[0-9]|lpt[0-9])\.", re.IGNORECASE)


def name_for(chosen: str) -> str:
    """A safe file name for an id. The server chooses ids, so they are hashed and never used as
    is."""
    return sha256(chosen.encode()).hexdigest()[:32]


def usual_folder(name: str, server: str) -> Path:
    """A player's folder, by a name that Windows allows: no colon, and no device before a dot."""
    whose = f"{name}@{urlsplit(server).netloc}"
    if (released := Path("rummy-players", quote(whose, safe="@:"))).is_dir():
        return released
    return released.with_name(_DEVICE.sub(r"\1%2E", quote(whose, safe="@")))


def make_folder(path: Path) -> Path:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)
        sync_folder(path.parent)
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
        _when_free(lambda: Path(draft).replace(path))
    except BaseException:
        Path(draft).unlink(missing_ok=True)
        raise
    sync_folder(path.parent)


def load(path: Path, shape: type[_T]) -> _T | None:
    """None if the file is missing. A damaged file raises, since starting afresh would lose a
    key."""
    try:
        return msgspec.json.decode(_when_free(path.read_bytes), type=shape)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise ClientError(f"{path} is damaged: {error}") from None


class Lock:
    """A folder's lock, held until it is closed or the process dies. Any thread may close it."""

    def __init__(self, folder: Path, *, wait: bool) -> None:
        mode = 0o600 if filelock.has_fcntl else _NO_MODE
        self._lock = filelock.FileLock(folder / "lock", mode=mode, thread_local=False)
        try:
            self._lock.acquire(blocking=wait, poll_interval=0.005)
        except filelock.Timeout:
            raise BlockingIOError(f"{folder} is locked.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def closed(self) -> bool:
        return not self._lock.is_locked

    def close(self) -> None:
        self._lock.release()


def lock(folder: Path, *, wait: bool) -> Lock:
    """Without `wait`, raises `BlockingIOError` if the lock is taken."""
    return Lock(folder, wait=wait)


def sync_folder(folder: Path) -> None:
    """Make a folder's new names durable, where the system has a way to."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC_A_FOLDER:
            raise


def _when_free(act: Callable[[], _T]) -> _T:
    """Windows refuses to replace a file while it is being read, and the other way round."""
    for _ in range(50):
        with suppress(PermissionError):
            return act()
        time.sleep(0.02)
    return act()
