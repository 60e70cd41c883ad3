"""What the operator sees of requests: an id, a log line, and metrics."""

import logging
import re
import secrets
import time
from collections.abc import Iterable
from functools import cache
from typing import Any, Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import has_request_context, request
from prometheus_client import Counter, Histogram

log = logging.getLogger(__name__)

CONFLICTS: Final = Counter("rummy_conflicts", "Appends that lost a race and were decided again.")
_COMMANDS: Final = Counter(
    "rummy_commands", "Commands from players: accepted, repeated, or a code.", ["type", "outcome"]
)
_LATENCY: Final = Histogram(
    "rummy_request_seconds",
    "Time to the start of a reply. Long polls count as routes of their own.",
    ["route", "status"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30),
)
commands: Final = cache(_COMMANDS.labels)
_latency: Final = cache(_LATENCY.labels)

_GIVEN_ID: Final = re.compile(r"[\w.-]{1,64}", re.ASCII)


def observed(app: WSGIApplication) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID", "")
        environ["rummy.id"] = name = given if _GIVEN_ID.fullmatch(given) else secrets.token_hex(8)

        def start(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            _note(environ, status[:3], time.perf_counter() - began)
            return start_response(status, [*headers, ("X-Request-ID", name)], *more)

        return app(environ, start)

    return serve


def add_request_id(record: logging.LogRecord) -> bool:
    if has_request_context():
        record.request_id = request.environ.get("rummy.id")
    return True


def _note(environ: WSGIEnvironment, status: str, seconds: float) -> None:
    """The route's pattern is logged, never the URL, which may hold an invite or a ticket."""
    served = environ["werkzeug.request"]
    route = f"{served.method} {served.url_rule.rule}" if served.url_rule else "unknown"
    _latency(f"{route}?wait" if b"wait=" in served.query_string else route, status).observe(seconds)
    if log.isEnabledFor(logging.INFO):
        who, game = environ.get("rummy.caller"), (served.view_args or {}).get("game_id", "")
        facts = {
            "route": route,
            "status": int(status),
            "ms": round(seconds * 1000, 2),
            "caller": (who and who.name) or None,
            "game": game if re.fullmatch("[0-9a-f]{16}", game) else None,
        }
        log.info("request", extra=facts)
