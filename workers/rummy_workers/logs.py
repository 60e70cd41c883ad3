"""Logging, the same in every process."""

import logging

from redis import RedisError


def _without_redis_tracebacks(record: logging.LogRecord) -> bool:
    """Redis going away is an event to report in a line, not a bug to trace."""
    if record.exc_info and isinstance(error := record.exc_info[1], RedisError):
        record.msg, record.args = f"{record.getMessage()} ({type(error).__name__})", ()
        record.exc_info = None
    return True


def configure() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_without_redis_tracebacks)
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=[handler]
    )
