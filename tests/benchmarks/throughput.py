"""64 straight games of four clients: one move in flight each, the next seat fetching its view."""

import asyncio
import os
import time
from contextlib import suppress

import msgspec

from tests.benchmarks._tools import ms, percentile
from tests.support.servers import Server

GAMES, WARM_UP, SECONDS = 64, 2, int(os.environ.get("BENCH_SECONDS", "5"))
# A command's reply holds the mover's view, so only a new seat has to fetch one.
ALWAYS_FETCH = bool(os.environ.get("ALWAYS_FETCH"))


class You(msgspec.Struct):
    legal: list[msgspec.Raw]


class View(msgspec.Struct):
    id: str
    turn: int | None
    you: You | None


class Answer(msgspec.Struct):
    view: View


class Client(asyncio.Protocol):
    """As little HTTP as will do: the driver shares two cores with the server."""

    token = b""

    def connection_made(self, transport):
        self.transport, self.received = transport, b""

    def data_received(self, data):
        self.received += data
        head, _, body = self.received.partition(b"\r\n\r\n")
        if body and len(body) == int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0]):
            assert head.startswith(b"HTTP/1.1 2"), self.received
            self.received = b""
            if not self.reply.cancelled():
                self.reply.set_result(body)

    async def send(self, kind, path, body=b""):
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.write(
            b"%b %b HTTP/1.1\r\nHost: x\r\n%bContent-Length: %d\r\n\r\n%b"
            % (b"POST" if body else b"GET", path, self.token, len(body), body)
        )
        return msgspec.json.decode(await self.reply, type=kind)


async def sign_up(port):
    _, client = await asyncio.get_running_loop().create_connection(Client, "127.0.0.1", port)
    token = (await client.send(dict, b"/v1/players", b'{"name": "x"}'))["token"]
    client.token = f"Authorization: Bearer {token}\r\n".encode()
    return client


async def table(port, moves):
    """Notes when each move is acknowledged, and when whoever is next has their view."""
    seats = [await sign_up(port) for _ in range(4)]
    asked = b'{"ruleset": "straight", "visibility": "public"}'
    while True:
        game = f"/v1/games/{(await seats[0].send(View, b'/v1/games', asked)).id}".encode()
        for seat in seats:
            view = await seat.send(View, game + b"/seats", b"{}")
        view = await seats[view.turn].send(View, game)
        while (turn := view.turn) is not None:
            start, command = time.perf_counter(), bytes(max(view.you.legal, key=len))
            view = (await seats[turn].send(Answer, game + b"/commands", command)).view
            acknowledged = time.perf_counter()
            if view.turn is not None and (view.turn != turn or ALWAYS_FETCH):
                view = await seats[view.turn].send(View, game)
            moves.append((acknowledged - start, time.perf_counter() - start))


def cpu_seconds(server):
    return sum(sum(each.cpu_times()[:2]) for each in server.family())


async def measure(server):
    moves = []
    tables = asyncio.gather(*(table(server.port, moves) for _ in range(GAMES)))
    await asyncio.sleep(WARM_UP)
    moves.clear()
    start, cpu = time.perf_counter(), cpu_seconds(server)
    with suppress(TimeoutError):
        await asyncio.wait_for(tables, SECONDS)
    return moves, time.perf_counter() - start, cpu_seconds(server) - cpu


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off") as server:
        moves, seconds, cpu = asyncio.run(measure(server))
    yield "moves a second", f"{len(moves) / seconds:,.0f}"
    labels = ("until acknowledged", "until the next seat has its view")
    for label, times in zip(labels, zip(*moves, strict=True), strict=True):
        yield label, f"median {ms(percentile(times, 0.5))}, p99 {ms(percentile(times, 0.99))}"
    yield "server CPU a move", ms(cpu / len(moves))
