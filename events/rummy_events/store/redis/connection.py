"""Connecting to one Redis, to the primary behind Sentinel, or to a cluster.

No client retries by itself. A write whose reply was lost may have happened, and only the caller's
idempotency key can tell.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final, cast
from urllib.parse import parse_qsl, unquote, urlsplit

from redis import BlockingConnectionPool, Connection, ConnectionError, Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import PRIMARY, ClusterNode
from redis.exceptions import RedisClusterException
from redis.retry import Retry
from redis.sentinel import SentinelConnectionPool

from rummy_events.store.redis.keys import Family

_TIMEOUTS: Final[dict[str, Any]] = {
    "socket_timeout": 2,
    "socket_connect_timeout": 1,
    "retry": Retry(NoBackoff(), 0),
}
_POOL: Final[dict[str, Any]] = {"max_connections": 64, "timeout": 2, **_TIMEOUTS}
_TLS_OPTIONS: Final = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs")


class _SentinelPool(SentinelConnectionPool, BlockingConnectionPool):
    pass


@contextmanager
def _failing_as_any_redis() -> Iterator[None]:
    """Turn a cluster's own errors into `RedisError`s, which are all that callers catch."""
    try:
        yield
    except RedisClusterException as error:
        raise ConnectionError(str(error)) from error


class _Cluster(RedisCluster):
    """A cluster client with the same results and errors as a single Redis."""

    # While a slot moves, Redis answers TRYAGAIN to a call on several keys unless one node has them
    # all. Such a call has done nothing. redis-py pauses 50 ms before each of the later half of its
    # attempts, so this many wait two seconds for the move to end.
    RedisClusterRequestTTL = 80

    def __init__(self, **options: Any) -> None:
        self._new_nodes: dict[tuple[str, int], ClusterNode] = {}
        super().__init__(**options)

    def get_node(self, host: Any = None, port: Any = None, node_name: Any = None) -> Any:
        """Also accept a node that owns no slot yet.

        redis-py knows only nodes that own a slot, but Redis redirects to a node that is receiving
        its first one.
        """
        known = super().get_node(host, port, node_name)  # type: ignore[no-untyped-call]
        if known or not (host and port):
            return known
        new = ClusterNode(host, port, PRIMARY)  # type: ignore[no-untyped-call]
        return self._new_nodes.setdefault((host, port), new)

    def mget(self, keys: Any, *args: Any) -> Any:
        """Get the keys one by one, since `MGET` would fail in a slot that is moving."""
        together = self.pipeline()
        for key in (*keys, *args):
            together.get(key)
        return together.execute()

    def pipeline(self, transaction: Any = None, shard_hint: Any = None) -> Any:
        """A pipeline is a separate client, so it also needs `get_node` and the error conversion."""
        with _failing_as_any_redis():
            together = super().pipeline(transaction, shard_hint)  # type: ignore[no-untyped-call]
        together.get_node = self.get_node
        together.execute = _failing_as_any_redis()(together.execute)
        return together

    def execute_command(self, *args: Any, **kwargs: Any) -> Any:
        with _failing_as_any_redis():
            return super().execute_command(*args, **kwargs)  # type: ignore[no-untyped-call]


def connect(
    url: str, client: type[Redis] = Redis, on_connect: Callable[[], None] | None = None
) -> Redis:
    """`on_connect` is told of each new connection, which may be to a Redis that has restarted."""

    def greet(connection: Connection) -> None:
        if not is_cluster(url):  # A cluster's client has done this already.
            connection.on_connect()  # type: ignore[no-untyped-call]
        if on_connect:
            on_connect()

    options = {**_POOL, "redis_connect_func": greet}
    if is_cluster(url):
        with _failing_as_any_redis():
            plain = url.replace("+cluster", "", 1)
            cluster = _Cluster(url=plain, connection_pool_class=BlockingConnectionPool, **options)
        return cast("Redis", cluster)
    if urlsplit(url).scheme.endswith("+sentinel"):
        return client(connection_pool=_sentinel_pool(url, options))
    return client(connection_pool=BlockingConnectionPool.from_url(url, **options))


def is_cluster(url: str) -> bool:
    return urlsplit(url).scheme.endswith("+cluster")


def primaries(redis: Redis) -> list[Redis]:
    if isinstance(redis, _Cluster):
        return [redis.get_redis_connection(node) for node in redis.get_primaries()]
    return [redis]


def run_of(redis: Redis) -> str:
    """The primaries' run ids. The result changes whenever a primary restarts or is replaced."""
    with _failing_as_any_redis():
        return " ".join(sorted(x.info("server")["run_id"][:12] for x in primaries(redis)))


def primary_of(redis: Redis, key: str) -> Redis:
    if isinstance(redis, _Cluster):
        with _failing_as_any_redis():
            return redis.get_redis_connection(redis.get_node_from_key(key))
    return redis


def node_at(redis: Redis, host: str, port: int) -> Redis:
    assert isinstance(redis, _Cluster)
    return redis.get_redis_connection(redis.get_node(host, port))


def scan(redis: Redis, family: Family) -> set[bytes]:
    """All of a family's keys. This scans the whole store, so use it only for maintenance."""
    return set(filter(family.holds, redis.scan_iter(family.pattern, count=1000)))


def _sentinel_pool(url: str, options: dict[str, Any]) -> _SentinelPool:
    """`redis+sentinel://[user:password@]host:port,host:port/service[/db][?sentinel_password=]`"""
    parts = urlsplit(url)
    login, _, hosts = parts.netloc.rpartition("@")
    user, _, password = login.partition(":")
    service, _, db = parts.path.strip("/").partition("/")
    if not service:
        raise ValueError("it must name the service, as in redis+sentinel://host:26379/rummy")
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    query = dict(parse_qsl(parts.query.replace("+", "%2B")))
    own_password, is_tls = query.pop("sentinel_password", None), parts.scheme.startswith("rediss")
    for name in query.keys() - set(_TLS_OPTIONS if is_tls else ()):
        raise ValueError(f"it cannot take the option {name[:40]!a}")
    tls: dict[str, Any] = {"ssl": is_tls, **query}
    sentinel = Sentinel(
        [(each.hostname or "", each.port or 26379) for each in addresses],
        sentinel_kwargs={**_TIMEOUTS, **tls, "socket_timeout": 0.5, "password": own_password},
    )
    access = {"username": unquote(user) or None, "password": unquote(password) or None}
    return _SentinelPool(service, sentinel, db=int(db or 0), **access, **tls, **options)  # type: ignore[no-untyped-call]
