"""How long 200 callers wait for their 503 while Redis, or the archive, is frozen."""

import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

import requests

from tests.benchmarks._tools import Client, timed
from tests.support.databases import Postgres
from tests.support.servers import Server, eventually

# More than a process has connections to Redis, so that some callers wait for one.
CALLERS = 200


def slowest_refusal(send_signal, get):
    eventually(lambda: get().ok)
    send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(CALLERS) as pool:
            waits, replies = zip(*pool.map(timed, [get] * CALLERS), strict=True)
    finally:
        send_signal(signal.SIGCONT)
    assert {reply.status_code for reply in replies} == {503}
    return max(waits)


def run(folder):
    environ = {"RUMMY_RATE_LIMIT": "off", "WEB_CONCURRENCY": "1"}
    with (
        Postgres() as postgres,
        Server(folder, DATABASE_URL=postgres.new_database(), **environ) as server,
    ):
        player = Client(server.port)
        headers = {"Authorization": player.authorization}
        for name, send_signal, path in (
            ("Redis", server.child("redis.sock").send_signal, player.create()),
            ("PostgreSQL", postgres.signal, "/v1/games"),
        ):
            get = partial(requests.get, server.url + path, headers=headers, timeout=60)
            runs = [slowest_refusal(send_signal, get) for _ in range(3)]
            yield name, f"the last 503 after {median(runs):.1f} s (median of three)"
