"""A straight game of four medium bots to 500, from its creation to its last event."""

import time
from statistics import median

from tests.benchmarks._tools import Client, timed
from tests.support.servers import Server


def play(client):
    game = client.create(bots=["medium"] * 4)
    while (view := client.get(game))["status"] != "finished":
        time.sleep(0.01)
    return view["seq"]


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off") as server:
        client = Client(server.port)
        seconds, events = zip(*(timed(play, client) for _ in range(20)), strict=True)
    yield "median of 20", f"{median(seconds):.2f} s, {median(events):.0f} events"
    yield "slowest", f"{max(seconds):.2f} s"
