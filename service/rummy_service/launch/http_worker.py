"""gunicorn's gevent worker, with a prompt shutdown and errors in JSON."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socket import socket
from typing import Any, Final

import gevent
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.util import close_graceful, http_date
from gunicorn.workers.ggevent import GeventWorker

from rummy_service.settings import STALL_SECONDS

log = logging.getLogger(__name__)

_HAS_A_BODY: Final = re.compile(rb"\r\nContent-Type: application/json\r\nContent-Length: [1-9]")


def _linger(client: socket) -> None:
    """Closing on a body that is still coming would reset the connection, and lose the reply."""
    close_graceful(client, max_drain=2**27)


class _HangUp(Exception):
    pass


class _OnePacket:
    """A socket that holds a reply's head back for its body, which gunicorn sends apart.

    It then lets the other requests of the same batch finish, so that their replies go out together.
    That gave a tenth more moves a second, since a reader who is woken takes the core.
    """

    def __init__(self, client: socket, method: str) -> None:
        self._client, self._may_hold, self._held = client, method != "HEAD", b""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)

    def sendall(self, data: bytes) -> None:
        may_hold, self._may_hold = self._may_hold, False
        if may_hold and _HAS_A_BODY.search(data):
            self._held = data
            return
        if self._held:
            data, self._held = self._held + data, b""
            gevent.sleep(0)
        if (sent := self._client.send(data)) < len(data):
            self._client.sendall(data[sent:])


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._idle: set[Any] = set()
        super().init_process()

    def run(self) -> None:
        # Each request looks up dozens of settings, which took 2% of the CPU of a move.
        vars(self.cfg).update({name: each.get() for name, each in self.cfg.settings.items()})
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

    def handle_request(self, listener: object, req: Any, sock: socket, addr: object) -> Any:
        """A caller who stops sending their body, or stops reading the reply, is dropped."""
        sock.settimeout(STALL_SECONDS)
        try:
            kept = super().handle_request(listener, req, _OnePacket(sock, req.method), addr)
        except StopIteration:  # gunicorn's way to say that the connection is to be closed.
            if any(name in ("CONTENT-LENGTH", "TRANSFER-ENCODING") for name, _ in req.headers):
                _linger(sock)
            raise
        except TimeoutError:
            raise StopIteration from None
        sock.settimeout(None)
        return kept

    def handle_exit(self, sig: int, frame: object) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._hang_up)

    def _hang_up(self) -> None:
        """Only requests that are being answered are worth waiting for."""
        if app := getattr(self, "wsgi", None):
            app.extensions["rummy"].close()
        for greenlet in list(self._idle):
            if greenlet in self._idle:
                greenlet.kill(_HangUp)

    def handle_error(self, req: object, client: socket, addr: object, exc: Exception) -> None:
        """gunicorn would answer in HTML, and log the request, which may hold a token or invite."""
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
        _linger(client)
