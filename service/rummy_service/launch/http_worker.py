"""gunicorn's gevent worker, with a prompt shutdown and errors in JSON."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socket import socket
from typing import Any, Final

import gevent
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.util import http_date
from gunicorn.workers.ggevent import GeventWorker

from rummy_service.launch.connection import Connection
from rummy_service.settings import STALL_SECONDS

log = logging.getLogger(__name__)

_FRAMING: Final = ("CONTENT-LENGTH", "TRANSFER-ENCODING")
_SHORT_BODY_BYTES: Final = 2**16


class _HangUp(Exception):
    pass


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._idle: set[Any] = set()
        super().init_process()

    def run(self) -> None:
        # Cache the settings as attributes. gunicorn takes 0.7 µs to look one up, and each request
        # reads dozens. That cost 2% of a move's CPU time.
        self.cfg.__dict__.update({name: each.get() for name, each in self.cfg.settings.items()})
        super().run()

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn waits inside this for a connection's next request."""
        current: Any = gevent.getcurrent()
        self._idle.add(current)
        try:
            with gevent.Timeout(self.cfg.keepalive if self.alive else 0, False), suppress(_HangUp):
                yield
        finally:
            self._idle.remove(current)

    def handle(self, listener: object, client: socket, addr: object) -> None:
        super().handle(listener, Connection(client), addr)

    def handle_request(self, listener: object, req: Any, sock: Connection, addr: object) -> Any:
        """A caller who stops sending their body, or stops reading the reply, is dropped."""
        framing = [value for name, value in req.headers if name in _FRAMING]
        # Close the connection after a long or chunked body. To keep it open, gunicorn would read a
        # refused body to its end, however long.
        if framing and not (framing[0].isdigit() and int(framing[0]) <= _SHORT_BODY_BYTES):
            req.force_close()
        sock.settimeout(STALL_SECONDS)
        sock.expect_a_reply(may_have_a_body=req.method != "HEAD")
        try:
            kept = super().handle_request(listener, req, sock, addr)
        except StopIteration:  # gunicorn's way to say that the connection is to be closed.
            if framing:
                sock.linger()
            raise
        except TimeoutError:
            raise StopIteration from None
        sock.settimeout(None)
        return kept

    def handle_exit(self, sig: int, frame: object) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._hang_up)

    def _hang_up(self) -> None:
        """End long polls, streams and idle connections. Shutdown waits only for the rest."""
        if app := getattr(self, "wsgi", None):
            app.extensions["rummy"].close()
        for greenlet in list(self._idle):
            if greenlet in self._idle:
                greenlet.kill(_HangUp)

    def handle_error(self, req: object, client: Connection, addr: object, exc: Exception) -> None:
        """Reply with a problem document.

        gunicorn's own handler would answer in HTML and log the request, which may hold a token or
        an invite.
        """
        # Flask and redis may be imported only once gevent has patched the process.
        from rummy_service.http.problems import problem

        if isinstance(exc, LimitRequestLine):
            reply = problem("too_large", "A URL may hold 4 KB at most.", status=414)
        elif isinstance(exc, LimitRequestHeaders):
            reply = problem(
                "too_large", "There may be 100 headers at most, of 8 KB each.", status=431
            )
        elif isinstance(exc, ParseException | OSError):
            reply = problem("malformed_request", f"This is not valid HTTP: {type(exc).__name__}.")
        else:
            log.error("A request failed outside the application", exc_info=exc)
            reply = problem("internal_error", "The server failed. Tell the operator.")
        reply.headers["Date"] = http_date()
        head = f"HTTP/1.1 {reply.status}\r\nConnection: close\r\n{reply.headers}"
        with suppress(OSError):
            client.sendall(head.encode() + reply.get_data())
        client.linger()
