"""Logs: one JSON object a line, the same in every process."""

import logging

from pythonjsonlogger.msgspec import MsgspecFormatter


def _without_redis_tracebacks(record: logging.LogRecord) -> bool:
    """Log a Redis error without its traceback, since it means an outage and not a bug."""
    # Match the module by name: gunicorn's master must not import redis before gevent has patched a
    # worker.
    error = record.exc_info[1] if record.exc_info else None
    if type(error).__module__ == "redis.exceptions":
        record.msg, record.args = f"{record.getMessage()} ({type(error).__name__})", ()
        record.exc_info = None
    return True


def configure(level: str) -> logging.Handler:
    handler = logging.StreamHandler()
    handler.addFilter(_without_redis_tracebacks)
    names = {"levelname": "level", "name": "logger"}
    fields = "%(levelname)s %(name)s %(process)s %(message)s"
    handler.setFormatter(MsgspecFormatter(fields, rename_fields=names, timestamp="at"))
    # Libraries log from warnings up, whatever the level: their debugging may quote commands.
    logging.basicConfig(handlers=[handler], force=True)
    for package in ("rummy_events", "rummy_workers", "rummy_service"):
        logging.getLogger(package).setLevel(level.upper())
    return handler
