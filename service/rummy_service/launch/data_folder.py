"""The folder in which `rummy serve` keeps its games and secrets."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rummy_service.launch.disk import Disk
from rummy_service.settings import CannotStart, sqlite_url


class DataFolder:
    """A locked data folder. Only one server may use it, as two Redis servers would corrupt it."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.disk = Disk(self.path)
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in ("redis", "signed"):
                (self.path / name).mkdir(mode=0o700, exist_ok=True)
            self.lock = os.open(self.path / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise CannotStart(f"Cannot use {self.path} as the data folder: {error}.") from None
        # A server that was just killed takes a moment to let go.
        for _ in range(20):
            with suppress(BlockingIOError):
                fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            time.sleep(0.05)
        raise CannotStart(
            f"The data folder {self.path} is locked by another server. "
            "Stop that one, or choose another folder with --data."
        )

    def close(self) -> None:
        os.close(self.lock)

    @property
    def archive_url(self) -> str:
        return archive_url(self.path)

    def secret(self, name: str, make: Callable[[], str]) -> str:
        """The secret kept in the file `name`, which is made on first use."""
        file = self.path / name
        if not file.exists() or not file.stat().st_size:
            write_secret(file, make())
        return file.read_text("utf-8-sig", errors="replace").strip()


def archive_url(folder: Path) -> str:
    return sqlite_url(folder / "archive.sqlite")


def write_secret(file: Path, value: str) -> None:
    """Write a file that only its owner can read. It is never left half written, even by a crash."""
    draft = file.with_suffix(".draft")
    with writing(file):
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as out:
            print(value, file=out, flush=True)
            os.fsync(out.fileno())
        draft.replace(file)


@contextmanager
def writing(file: Path) -> Iterator[None]:
    """Report a failure under the name that the user knows, and not under that of a draft."""
    try:
        yield
    except OSError as error:
        raise CannotStart(f"Cannot write {file}: {error.strerror}.") from None
