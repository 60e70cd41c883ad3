"""What the operator sees of requests: an id, a log line, and metrics."""

import logging
import re
import time
from collections.abc import Iterable
from typing import Any, Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import has_request_context, request

from rummy_events import ids
from rummy_service import metrics
from rummy_tournament.ids import tournament_of

log = logging.getLogger(__name__)

_GIVEN_ID: Final = re.compile(r"[\w.-]{1,64}", re.ASCII)


def observed(app: WSGIApplication) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID", "")
        environ["rummy.id"] = name = given if _GIVEN_ID.fullmatch(given) else ids.new_id()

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
    """Time and log a request. The log omits the URL, which may hold an invite or a ticket."""
    served = environ["werkzeug.request"]
    route = f"{served.method} {served.url_rule.rule}" if served.url_rule else "unknown"
    timed_as = f"{route}?wait" if b"wait=" in served.query_string else route
    metrics.latency(timed_as, status).observe(seconds)
    if log.isEnabledFor(logging.INFO):
        caller, game = environ.get("rummy.caller"), (served.view_args or {}).get("game_id", "")
        facts = {
            "route": route,
            "status": int(status),
            "ms": round(seconds * 1000, 2),
            "caller": (caller and caller.name) or None,
            "game": game if re.fullmatch("[0-9a-f]{16}", game) or tournament_of(game) else None,
        }
        log.info("request", extra=facts)
