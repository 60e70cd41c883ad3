"""Connecting to Redis."""

from redis import BlockingConnectionPool, Redis


def connect(url: str) -> Redis:
    # A client built from a URL never retries by itself, so no write can run twice.
    pool = BlockingConnectionPool.from_url(
        url, max_connections=64, timeout=5, socket_timeout=5, socket_connect_timeout=2
    )
    return Redis(connection_pool=pool)
