"""Wraps a caller's socket for gunicorn.

gevent switches greenlets only when a socket has to wait. Without this wrapper, a socket that always
has more to read would keep the process to itself.
"""

import re
import time
from contextlib import suppress
from socket import SHUT_WR, socket
from typing import Any, Final

import gevent

from rummy_service.settings import STALL_SECONDS

_SLICE_SECONDS: Final = 0.001
_HAS_A_BODY: Final = re.compile(rb"\r\nContent-Type: application/json\r\nContent-Length: [1-9]")


class Connection:
    def __init__(self, client: socket) -> None:
        self._client, self._busy_since = client, 0.0
        self._may_hold, self._held = False, b""
        self.settimeout = client.settimeout

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)

    def recv(self, size: int) -> bytes:
        if self._busy_since and time.monotonic() > self._busy_since + _SLICE_SECONDS:
            self._busy_since = 0.0
            gevent.sleep(_SLICE_SECONDS)
        data = self._client.recv(size)
        self._busy_since = (self._busy_since or time.monotonic()) if len(data) == size else 0.0
        return data

    def expect_a_reply(self, *, may_have_a_body: bool) -> None:
        self._may_hold = may_have_a_body

    def sendall(self, data: bytes) -> None:
        """Send a reply's headers and body in one write, where gunicorn would use two.

        The write first yields, so that the replies of one batch go out together. Each packet wakes
        a reader, which then takes the core. Sending this way gave 10% more moves a second.
        TCP_CORK matched that on an idle machine, but took about 15% more CPU a move on a busy one.
        """
        may_hold, self._may_hold = self._may_hold, False
        if may_hold and _HAS_A_BODY.search(data):
            self._held = data
            return
        if self._held:
            data, self._held = self._held + data, b""
            gevent.sleep(0)
        if (sent := self._client.send(data)) < len(data):
            self._client.sendall(data[sent:])

    def linger(self) -> None:
        """Drain the rest of the request before closing.

        Closing while a body is still arriving would reset the connection and lose the reply.
        """
        with suppress(OSError), gevent.Timeout(STALL_SECONDS, False):
            self._client.shutdown(SHUT_WR)
            self._client.settimeout(2)
            while self._client.recv(2**18):
                gevent.sleep(10 * _SLICE_SECONDS)
