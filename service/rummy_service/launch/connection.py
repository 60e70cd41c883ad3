"""A caller's socket, as gunicorn is given it."""

import socket
import sys
import time
from contextlib import suppress
from typing import Final

import gevent
import gevent.socket

from rummy_service.settings import STALL_SECONDS

_SLICE_SECONDS: Final = 0.001


class Connection(gevent.socket.socket):
    _busy_since, _is_corked = 0.0, False

    def recv(self, size: int, flags: int = 0) -> bytes:
        """Receive, and pause after each millisecond in which there was always more to read.

        gevent switches greenlets only when a socket has to wait. Without the pause, a caller who
        never stops sending would keep the process to itself.
        """
        if self._busy_since and time.monotonic() > self._busy_since + _SLICE_SECONDS:
            self._busy_since = 0.0
            gevent.sleep(_SLICE_SECONDS)
        data = super().recv(size, flags)
        self._busy_since = (self._busy_since or time.monotonic()) if len(data) == size else 0.0
        return data

    def cork(self) -> None:
        """Have Linux hold back writes until `uncork`, so that headers and body share a packet.

        Each packet wakes a reader, which then takes the core. Sending one packet in place of two
        gives about 10% more moves a second in the throughput benchmark.
        """
        if sys.platform == "linux":
            self.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, True)
            self._is_corked = True

    def uncork(self) -> None:
        if sys.platform == "linux" and self._is_corked:
            # Yield first, so that the replies to one batch of Redis commands go out together.
            gevent.sleep(0)
            self.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, False)
            self._is_corked = False

    def linger(self) -> None:
        """Drain the rest of the request before closing.

        Closing while a body is still arriving would reset the connection and lose the reply.
        """
        with suppress(OSError), gevent.Timeout(STALL_SECONDS, False):
            self.shutdown(socket.SHUT_WR)
            self.settimeout(2)
            while super().recv(2**18):
                gevent.sleep(10 * _SLICE_SECONDS)
