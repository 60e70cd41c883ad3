"""Callers who stall, or who are refused while they are still sending."""

import json
import socket
from http.client import HTTPResponse

import pytest

from tests.support.api import Caller, seat_people
from tests.support.streams import Stream


def connected(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=40)
    connection.sendall(request)
    return connection


def reply_on(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    return reply.status, json.load(reply)["code"], bool(reply.headers["Date"])


@pytest.mark.parametrize(
    ("head", "status", "code"),
    [
        (b"POST /v1/players HTTP/1.1\r\n", 413, "too_large"),
        (b"POST /v1/games HTTP/1.1\r\n", 401, "unauthorized"),
        (b"POST /" + b"a" * 5000 + b" HTTP/1.1\r\n", 414, "too_large"),
        (b"POST / HTTP/1.1\r\nX: " + b"a" * 9000 + b"\r\n", 431, "too_large"),
    ],
    ids=["413", "401", "414", "431"],
)
def test_a_caller_who_is_refused_early_can_finish_sending_and_read_why(server, head, status, code):
    rest = b"Host: x\r\nConnection: close\r\nContent-Length: 8000000\r\n\r\n" + bytes(8_000_000)
    with connected(server, head + rest) as connection:
        assert reply_on(connection) == (status, code, True)


@pytest.mark.slow
def test_a_body_that_stalls_is_dropped_but_a_quiet_stream_is_not(server):
    game, (ada, _) = seat_people(Caller(server.url), 2, turn_seconds=None)
    stream = Stream(server.url, f"{game}/stream?after=4", ada.token)
    with connected(
        server, b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    ) as stalled:
        assert reply_on(stalled) == (400, "malformed_request", True)
        assert stalled.recv(1) == b""
    ada.command(game, "draw_stock")
    assert next(stream)["seq"] == 5


@pytest.mark.parametrize("framing", ["Content-Length: 999999999", "Transfer-Encoding: chunked"])
def test_a_long_body_that_is_refused_is_not_read_to_its_end(server, framing):
    with socket.create_connection(("127.0.0.1", server.port), 10) as caller:
        caller.sendall(f"POST /v1/games HTTP/1.1\r\nHost: x\r\n{framing}\r\n\r\n".encode())
        reply = caller.makefile("rb").read()
    assert reply.startswith(b"HTTP/1.1 401") and b"Connection: close" in reply
