"""The server's CPU for requests that do next to nothing, over 64 connections like `throughput`."""

import asyncio
from contextlib import suppress
from statistics import median

from tests.benchmarks._tools import ms
from tests.benchmarks.throughput import GAMES, cpu_seconds, sign_up
from tests.support.servers import Server

PATHS = {
    "no token, store or game": b"/healthz",
    "a token checked, and two more reads of Redis": b"/v1/players/me",
}


async def cpu_a_request(server, path):
    clients, count = [await sign_up(server.port, n) for n in range(GAMES)], 0

    async def ask(client):
        nonlocal count
        while True:
            await client.send(dict, path)
            count += 1

    cpu = cpu_seconds(server)
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*map(ask, clients)), 2)
    return (cpu_seconds(server) - cpu) / count


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off") as server:
        for label, path in PATHS.items():
            yield label, ms(median(asyncio.run(cpu_a_request(server, path)) for _ in range(5)))
