"""One POST to a receiver that may be slow or hostile.

HTTP libraries look the host up again, and time each read but not the whole exchange. So this opens
its own socket, and only the parsing of the reply is left to `http.client`.
"""

import io
import socket
import ssl
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import Any, Final, cast

from rummy_workers.webhooks.guard import Target

DEADLINE_SECONDS: Final = 15
_SECONDS_BEFORE_THE_NEXT_ADDRESS: Final = 3
_MOST_BYTES_READ: Final = 32 * 1024
_SECONDS_FOR_THE_BODY: Final = 0.1


class NotAnswered(Exception):
    """Its message says why. It quotes nothing that the receiver sent."""


def new_deadline() -> float:
    """When a delivery that starts now must end, on the monotonic clock."""
    return time.monotonic() + DEADLINE_SECONDS


def post(
    target: Target,
    addresses: Sequence[str],
    headers: Mapping[str, str],
    body: bytes,
    deadline: float,
) -> int:
    """Post to the first of the addresses that takes a connection. Returns the reply's status."""
    framing = {"Host": target.authority, "Content-Length": len(body), "Connection": "close"}
    lines = [f"{name}: {value}" for name, value in {**framing, **headers}.items()]
    head = "\r\n".join([f"POST {target.path} HTTP/1.1", *lines, "", ""])
    try:
        with ExitStack() as stack:
            connection = stack.enter_context(_connect(addresses, target.port, deadline))
            if target.is_tls:
                connection.settimeout(_left(deadline))
                name = target.host.rstrip(".")
                connection = stack.enter_context(
                    _tls().wrap_socket(connection, server_hostname=name)
                )
            connection.settimeout(_left(deadline))
            connection.sendall(head.encode() + body)
            return _status(_Reply(connection, deadline))
    except TimeoutError:
        raise NotAnswered(f"The receiver did not answer within {DEADLINE_SECONDS} s.") from None
    except ssl.SSLCertVerificationError as error:
        cause = error.verify_message.rstrip(".")
        raise NotAnswered(f"The receiver's certificate is not trusted: {cause}.") from None
    except ssl.SSLError:
        raise NotAnswered("No TLS connection could be made to the receiver.") from None
    except OSError as error:
        cause = error.strerror or "closed with no reply"
        raise NotAnswered(f"The connection failed: {cause}.") from None
    except (HTTPException, ValueError):
        raise NotAnswered("The receiver's reply is not HTTP.") from None


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _connect(addresses: Sequence[str], port: int, deadline: float) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            seconds = min(_left(deadline), _SECONDS_BEFORE_THE_NEXT_ADDRESS)
            return socket.create_connection((address, port), seconds)
    return socket.create_connection((addresses[-1], port), _left(deadline))


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


class _Reply(io.RawIOBase):
    """A socket's incoming bytes, up to a deadline and a limit."""

    def __init__(self, connection: socket.socket, deadline: float) -> None:
        self._connection, self.deadline, self._room = connection, deadline, _MOST_BYTES_READ

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._room:
            raise NotAnswered(f"The receiver's headers are over {_MOST_BYTES_READ // 1024} KB.")
        self._connection.settimeout(_left(self.deadline))
        count = self._connection.recv_into(buffer, min(len(buffer), self._room))
        self._room -= count
        return count

    def makefile(self, mode: str) -> io.BufferedReader:
        """This is all that `HTTPResponse` asks of a socket."""
        return io.BufferedReader(self)


class _Response(HTTPResponse):
    def _read_status(self) -> tuple[str, int, str]:
        """`http.client` skips a 100, but would take any other interim reply for the last."""
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, 100 if status < 200 else status, reason


def _status(reply: _Reply) -> int:
    with _Response(cast("socket.socket", reply)) as response:
        response.begin()
        # The body is not needed, but hanging up before a short one would fill the receiver's log
        # with errors.
        reply.deadline = time.monotonic() + _SECONDS_FOR_THE_BODY
        with suppress(OSError, NotAnswered):
            response.fp.read(1024 if response.length is None else min(response.length, 1024))
        return response.status
