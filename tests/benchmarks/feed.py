"""With 2,000 feeds open, how soon a move reaches the next player's; and what idle players cost."""

import asyncio
import json
import resource
import time

from tests.benchmarks._tools import Client, four_people, ms, percentile, timed
from tests.benchmarks.streams import resident
from tests.support.api import Caller, eager
from tests.support.servers import Server

OPEN, TURNS, READS = 2000, 1000, 1000
OPERATOR_TOKEN = "the benchmark's operator"


async def listen(port, authorization):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = f"Host: x\r\nAuthorization: {authorization}\r\n"
    writer.write(f"GET /v1/feed/stream HTTP/1.1\r\n{headers}\r\n".encode())
    await reader.readuntil(b"id: ")
    return reader, writer


async def notice_of(reader, seq):
    while True:
        await reader.readuntil(b"data: ")
        notice = json.loads(await reader.readline())
        if (notice["type"], notice["seq"]) == ("your_turn", seq):
            return


async def measure(server):
    game, people = four_people(server.port, options={"target": 100_000}, turn_seconds=None)
    others = [Client(server.port).authorization for _ in range(OPEN - len(people))]
    feeds = [await listen(server.port, each.authorization) for each in people]
    before = resident(server)
    idle = [await listen(server.port, each) for each in others]
    await asyncio.sleep(1)
    each = (resident(server) - before) / len(idle)

    # Or the first move could go out on a connection that the server has closed as idle.
    for person in people:
        person.reconnect()
    delays, view = [], people[0].get(game)
    while len(delays) < TURNS:
        mover = people[turn := view["turn"]]
        command = eager(mover.get(game))
        start = time.perf_counter()
        view = mover.post(f"{game}/commands", command)["view"]
        if view["turn"] != turn:
            await asyncio.wait_for(notice_of(feeds[view["turn"]][0], view["seq"]), 30)
            delays.append(time.perf_counter() - start)
            await asyncio.sleep(0.008)
    return each, delays


def readings(server, players):
    """Seconds for each read of the feed of an app, one of whose players has an invitation."""
    app = Caller(server.url, OPERATOR_TOKEN, checked=False).new_app()
    client = Client(server.port, app.token)
    made = [client.put(f"/v1/apps/me/players/{n}", {"name": "x"})["id"] for n in range(players)]
    client.create(players=made[:1])
    page = client.get("/v1/feed")
    assert len(page["items"]) == 1
    for path in ("/v1/feed", f"/v1/feed?after={page['next']}"):
        yield [timed(client.get, path)[0] for _ in range(READS)]


def spread(seconds):
    return f"median {ms(percentile(seconds, 0.5))}, p99 {ms(percentile(seconds, 0.99))}"


def run(folder):
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (OPEN + 500, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with Server(folder, RUMMY_RATE_LIMIT="off", RUMMY_OPERATOR_TOKEN=OPERATOR_TOKEN) as server:
        for players in (10, 10_000):
            afresh, onward = readings(server, players)
            yield f"an app's feed with {players:,} idle players, from the start", spread(afresh)
            yield f"an app's feed with {players:,} idle players, from a cursor", spread(onward)
        each, delays = asyncio.run(measure(server))
    yield "memory a feed", f"{each / 1000:.1f} KB"
    yield "from sending a move to the next player's notice", spread(delays)
