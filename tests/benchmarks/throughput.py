"""64 straight games of four clients: one move in flight each, the next seat fetching its view.

`WAY=signed` has signed seats under default limits, each table at an address of its own. With
`WAY=streams` every seat follows a stream, which brings its view when its turn comes.
"""

import asyncio
import os
import time
from contextlib import suppress

import msgspec

from rummy_game.commands import Reveal
from tests.benchmarks._tools import ms, percentile
from tests.support.servers import Server
from tests.support.signing import Pen

GAMES, WARM_UP, SECONDS = 64, 2, int(os.environ.get("BENCH_SECONDS", "5"))
WAY = os.environ.get("WAY", "plain")


class You(msgspec.Struct):
    legal: list[msgspec.Raw]


class Head(msgspec.Struct):
    hash: str


class View(msgspec.Struct):
    id: str
    seq: int
    receipt: Head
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


class Follower(asyncio.Protocol):
    received, view, waiter = b"", None, None

    def data_received(self, data):
        whole, _, self.received = (self.received + data).rpartition(b"\n\n")
        _, has_a_view, rest = whole.rpartition(b"event: view\ndata: ")
        if has_a_view:
            self.view = msgspec.json.decode(rest.partition(b"\n")[0], type=View)
            if self.waiter and not self.waiter.done():
                self.waiter.set_result(None)

    async def view_at(self, seq):
        while not self.view or self.view.seq < seq:
            self.waiter = asyncio.get_running_loop().create_future()
            await self.waiter
        return self.view


async def sign_up(port, address):
    _, client = await asyncio.get_running_loop().create_connection(Client, "127.0.0.1", port)
    client.token = f"X-Forwarded-For: 10.0.0.{address}\r\n".encode() * (WAY == "signed")
    token = (await client.send(dict, b"/v1/players", b'{"name": "x"}'))["token"]
    client.token += f"Authorization: Bearer {token}\r\n".encode()
    return client


async def follow(port, game, seat):
    transport, follower = await asyncio.get_running_loop().create_connection(
        Follower, "127.0.0.1", port
    )
    transport.write(b"GET %b/stream?views=true HTTP/1.1\r\nHost: x\r\n%b\r\n" % (game, seat.token))
    return follower


def signed(pen, seat, view, command):
    body = msgspec.json.decode(command)
    signature = pen.sign(view.id, seat, view.seq, view.receipt.hash, body)
    return msgspec.json.encode({**body, "signed": {"seq": view.seq, "signature": signature}})


async def sit_down(seats, pens):
    asked = b'{"ruleset": "straight", "visibility": "public"}'
    view = await seats[0].send(View, b"/v1/games", asked)
    game = f"/v1/games/{view.id}".encode()
    for number, seat in enumerate(seats):
        sealed = {"key": pens[number].key, "seal": pens[number].seal(view.id)} if pens else {}
        view = await seat.send(View, game + b"/seats", msgspec.json.encode(sealed))
    for number, pen in enumerate(pens):
        reveal = signed(pen, number, view, msgspec.json.encode(Reveal(pen.entropy)))
        view = (await seats[number].send(Answer, game + b"/commands", reveal)).view
    return game, await seats[view.turn].send(View, game)


async def table(port, address, moves):
    """Notes when each move is acknowledged, and when whoever is next has their view."""
    seats = [await sign_up(port, address) for _ in range(4)]
    pens = [Pen(number) for number in range(4 * (WAY == "signed"))]
    while True:
        game, view = await sit_down(seats, pens)
        followers = [await follow(port, game, seat) for seat in seats if WAY == "streams"]
        while (turn := view.turn) is not None:
            start, command = time.perf_counter(), bytes(max(view.you.legal, key=len))
            command = signed(pens[turn], turn, view, command) if pens else command
            view = (await seats[turn].send(Answer, game + b"/commands", command)).view
            acknowledged = time.perf_counter()
            # A command's reply holds the mover's view, so only a new seat has to fetch one.
            if view.turn not in (None, turn):
                if followers:
                    view = await followers[view.turn].view_at(view.seq)
                else:
                    view = await seats[view.turn].send(View, game)
            moves.append((acknowledged - start, time.perf_counter() - start))


def cpu_seconds(server):
    return sum(sum(each.cpu_times()[:2]) for each in server.family())


async def measure(server):
    moves = []
    tables = asyncio.gather(*(table(server.port, n, moves) for n in range(GAMES)))
    await asyncio.sleep(WARM_UP)
    moves.clear()
    start, cpu = time.perf_counter(), cpu_seconds(server)
    with suppress(TimeoutError):
        await asyncio.wait_for(tables, SECONDS)
    return moves, time.perf_counter() - start, cpu_seconds(server) - cpu


def run(folder):
    environ = {"RUMMY_PROXIES": "1"} if WAY == "signed" else {"RUMMY_RATE_LIMIT": "off"}
    with Server(folder, **environ) as server:
        moves, seconds, cpu = asyncio.run(measure(server))
    yield "moves a second", f"{len(moves) / seconds:,.0f}"
    labels = ("until acknowledged", "until the next seat has its view")
    for label, times in zip(labels, zip(*moves, strict=True), strict=True):
        yield label, f"median {ms(percentile(times, 0.5))}, p99 {ms(percentile(times, 0.99))}"
    yield "server CPU a move", ms(cpu / len(moves))
