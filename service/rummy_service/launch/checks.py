"""What must be true before a server starts."""

import socket
from typing import Any, Final

import click
from redis import Redis, RedisError, ResponseError
from redis.exceptions import NoPermissionError

from rummy_events.store.redis.connection import connect, primaries
from rummy_events.store.redis.notifier import CHANNEL
from rummy_service.settings import CannotStart

_OLDEST_REDIS: Final = 7
_DURABLE: Final = {
    "appendonly": ("yes", "forgets moves when it stops"),
    "maxmemory-policy": ("noeviction", "may evict games"),
}


def listen(host: str, port: int) -> socket.socket:
    """Open the API's socket. The supervisor holds it, so callers wait while the API restarts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0].lower()
        raise CannotStart(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from None
    # A connection inherits TCP_NODELAY when it is made, which can be before gunicorn sets the
    # option. Without it, each reply on that connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def answers(url: str) -> bool:
    try:
        return bool(connect(url).ping())
    except RedisError:
        return False


def check_redis(variable: str, url: str) -> None:
    """Check that Redis answers and is new enough. Errors omit the URL: it may hold a password."""
    try:
        version = str(primaries(connect(url))[0].info("server")["redis_version"])
    except ValueError as error:
        raise CannotStart(f"{variable} is not a Redis URL: {error}") from None
    except RedisError as error:
        raise CannotStart(f"Cannot reach the Redis that {variable} names: {error}"[:200]) from None
    if int(version.partition(".")[0]) < _OLDEST_REDIS:
        raise CannotStart(f"Redis {version} is too old: install {_OLDEST_REDIS}.0 or later.")


def check_may_publish(url: str) -> None:
    """Check that this Redis user may publish, or waiting clients would never be woken.

    Since Redis 7.0, a new ACL user has access to no channel.
    """
    try:
        connect(url).publish(CHANNEL, "")
    except NoPermissionError:
        raise CannotStart(
            f"REDIS_URL's user may not use the channel `{CHANNEL}`. Add `&{CHANNEL}` to its ACL."
        ) from None


def check_durable(url: str, *, vouched_for: bool) -> None:
    """Refuse a store that may evict or lose data. `vouched_for` excuses only hidden settings."""
    for node in primaries(connect(url)):
        try:
            found = node.config_get("appendonly", "appendfsync", "maxmemory-policy")
        except ResponseError:
            found = {}
        found = {**_told_by_info(node), **found} if vouched_for else found
        for name, (needed, or_else) in _DURABLE.items():
            if name not in found and not vouched_for:
                raise CannotStart(
                    f"This Redis hides `{name}`. If it persists every write and never evicts, "
                    "vouch for that with RUMMY_REDIS_IS_DURABLE=yes."
                )
            if found.get(name, needed) != needed:
                has = f"This Redis has `{name} {found[name]!s}`"
                raise CannotStart(f"{has}, so it {or_else}. Set `{name} {needed}`.")
        if found.get("appendfsync", "always") != "always":
            click.echo("Without `appendfsync always`, a power cut can lose moves.", err=True)


def _told_by_info(node: Redis) -> dict[Any, Any]:
    """The durability settings that INFO reveals, for a Redis that hides CONFIG."""
    info = node.info()
    told = {"appendonly": {0: "no", 1: "yes"}.get(info.get("aof_enabled", -1))}
    told["maxmemory-policy"] = info.get("maxmemory_policy")
    return {name: value for name, value in told.items() if value}
