"""gunicorn's gevent worker, with its own errors as problem documents."""

import logging
from contextlib import suppress
from socket import socket

from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

log = logging.getLogger(__name__)


class Worker(GeventWorker):  # type: ignore[misc]
    def handle_error(self, req: object, client: socket, addr: object, exc: Exception) -> None:
        """gunicorn would answer in HTML, and log the request, which may hold a token or invite."""
        # Flask and redis may be imported only once gevent has patched the process.
        from rummy_service.problems import problem

        if isinstance(exc, LimitRequestLine | LimitRequestHeaders):
            reply = problem("too_large", "A URL may hold 4 KB at most, and a header 8 KB.")
        elif isinstance(exc, ParseException | OSError):
            reply = problem("malformed_request", f"This is not valid HTTP: {type(exc).__name__}.")
        else:
            log.error("A request failed outside the application", exc_info=exc)
            reply = problem("internal_error", "The server failed. Tell the operator.")
        head = f"HTTP/1.1 {reply.status}\r\nConnection: close\r\n{reply.headers}"
        with suppress(OSError):
            client.sendall(head.encode() + reply.get_data())
