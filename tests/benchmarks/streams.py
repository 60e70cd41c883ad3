"""With 2,000 idle streams open: their memory, and how soon a move reaches the other seats."""

import asyncio
import resource
import time

from tests.benchmarks._tools import Client, four_people, ms, percentile
from tests.support.api import eager
from tests.support.servers import Server

IDLE, MOVES = 2000, 2000


async def listen(port, game, after, authorization=""):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    header = authorization and f"Authorization: {authorization}\r\n"
    writer.write(f"GET {game}/stream?after={after} HTTP/1.1\r\nHost: x\r\n{header}\r\n".encode())
    await reader.readuntil(b"retry:")
    return reader, writer


def resident(server):
    return sum(each.memory_info().rss for each in server.family() if "gunicorn" in each.cmdline())


async def measure(server):
    host = Client(server.port)
    game, people = four_people(server.port, options={"target": 100_000})
    view = people[0].get(game)
    seats = [await listen(server.port, game, view["seq"], each.authorization) for each in people]
    quiet = [host.create(visibility="public") for _ in range(IDLE // 4)]
    before = resident(server)
    idle = [await listen(server.port, each, 1) for each in quiet for _ in range(4)]
    await asyncio.sleep(1)
    each = (resident(server) - before) / len(idle)

    delays = []
    for _ in range(MOVES):
        mover = people[view["turn"]]
        command = eager(mover.get(game))
        start = time.perf_counter()
        view = mover.post(f"{game}/commands", command)["view"]
        for reader, _ in seats:
            await reader.readuntil(b"id: %d\n" % view["seq"])
        delays.append(time.perf_counter() - start)
        await asyncio.sleep(0.008)
    return each, delays


def run(folder):
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (IDLE + 500, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with Server(folder, RUMMY_RATE_LIMIT="off") as server:
        each, delays = asyncio.run(measure(server))
    yield "memory a stream", f"{each / 1000:.1f} KB"
    yield (
        "from sending a move to its arrival at all seats",
        f"median {ms(percentile(delays, 0.5))}, p99 {ms(percentile(delays, 0.99))}",
    )
