"""What must be true before a server starts."""

import socket
from typing import Final

from redis import BusyLoadingError, RedisError

from rummy_events.connection import connect
from rummy_service.settings import CannotStart

_OLDEST_REDIS: Final = 7


def listen(host: str, port: int) -> socket.socket:
    """The supervisor holds the socket, so callers merely wait while the API restarts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0].lower()
        raise CannotStart(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from None


def answers(url: str) -> bool:
    try:
        return bool(connect(url).ping())
    except RedisError:
        return False


def check_redis(variable: str, url: str) -> None:
    """The URL may hold a password, so it is never repeated."""
    try:
        version = str(connect(url).info("server")["redis_version"])
    except BusyLoadingError:
        return
    except ValueError as error:
        raise CannotStart(f"{variable} is not a Redis URL: {error}") from None
    except RedisError as error:
        raise CannotStart(f"Cannot reach the Redis that {variable} names: {error}") from None
    if int(version.partition(".")[0]) < _OLDEST_REDIS:
        raise CannotStart(f"Redis {version} is too old: install {_OLDEST_REDIS}.0 or later.")
