"""The Redis of one server, on a Unix socket that only its owner can reach."""

import os
import shutil
import socket
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Final

from rummy_service.launch.data_folder import DataFolder
from rummy_service.launch.supervisor import Program
from rummy_service.settings import CannotStart

_PRIVATE: Final = {"port": "0", "unixsocketperm": "700", "save": ""}
_DURABLE: Final = {
    "appendonly": "yes",
    "appendfsync": "always",
    # With the preamble, Redis 7.0 cannot read a file that a newer Valkey has rewritten.
    "aof-use-rdb-preamble": "no",
    "maxmemory-policy": "noeviction",
    "logfile": "redis.log",
}

_QUEUE_SOCKET: Final = "queue.sock"

# Valkey and newer Redis exit if LANG names a locale that is not installed (common over SSH).
_ANY_LOCALE: Final = {"LC_ALL": "C"}


def find_server() -> str:
    if found := shutil.which("redis-server") or shutil.which("valkey-server"):
        return found
    if sys.platform == "darwin":
        install = "brew install redis"
    else:
        install = (
            "sudo dnf install redis" if shutil.which("dnf") else "sudo apt install redis-server"
        )
    raise CannotStart(f"Redis is not installed. Run `{install}`, or set REDIS_URL.")


@contextmanager
def private_redis(folder: DataFolder) -> Iterator[tuple[Program, str]]:
    """The program to run, and the URL at which it will answer."""
    server, link = find_server(), folder.path / "redis.sock"
    _remove_socket(link)
    # A socket's path must be under 108 bytes. The data folder's path and TMPDIR may both be longer.
    address = Path(tempfile.mkdtemp(prefix="rummy-", dir="/tmp")) / "redis.sock"
    link.symlink_to(address)
    store = folder.path / "redis"
    advice = (
        f"{store / 'redis.log'}. If that finds fault with the append-only file, copy the data "
        f"folder and run `redis-check-aof --fix {store}/appendonlydir/appendonly.aof.manifest`"
    )
    settings = {"dir": str(store), "unixsocket": str(address), **_PRIVATE, **_DURABLE}
    command = [server, *_flags(settings)]
    prepare = partial(_prepare, address, folder.disk.settings)
    # Redis shares the lock, so the folder stays locked for as long as Redis may write to it.
    program = Program("store", command, [folder.lock], prepare, advice, _ANY_LOCALE, address)
    try:
        yield program, f"unix://{address}"
    finally:
        _remove_socket(link)


def private_queue(store_url: str) -> tuple[Program, str]:
    """A second Redis for jobs and rate limits. In the store they would slow the synced writes."""
    address = Path(store_url.removeprefix("unix://")).with_name(_QUEUE_SOCKET)
    settings = {"dir": str(address.parent), "unixsocket": str(address), "logfile": os.devnull}
    command, prepare = [find_server(), *_flags(settings | _PRIVATE)], partial(_prepare, address)
    program = Program("queue", command, prepare=prepare, environ=_ANY_LOCALE, socket=address)
    return program, f"unix://{address}"


def _flags(settings: dict[str, str]) -> list[str]:
    return [word for name, value in settings.items() for word in (f"--{name}", value)]


def _prepare(address: Path, settings: Callable[[], dict[str, str]] = dict) -> list[str]:
    """Recreate the socket's folder, which a /tmp cleaner may have removed, and return more flags.

    Fails if another user has since created a folder of that name.
    """
    address.parent.mkdir(mode=0o700, exist_ok=True)
    if address.parent.lstat().st_uid != os.getuid():
        raise CannotStart(f"{address.parent} now belongs to another user. Start again.")
    return _flags(settings())


def _remove_socket(link: Path) -> None:
    """Remove the link, and also its socket if nothing answers there.

    A live socket is kept, because the link in a copied data folder points to the original's socket.
    """
    if link.is_symlink() and not _answers(link.readlink()):
        with suppress(OSError):
            link.readlink().unlink(missing_ok=True)
            link.readlink().with_name(_QUEUE_SOCKET).unlink(missing_ok=True)
            link.readlink().parent.rmdir()
    link.unlink(missing_ok=True)


def _answers(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0
