"""Redis memory for finished straight games: every key's MEMORY USAGE, summed.

The games are played one at a time, so the bots' rate is what they write in a second of their time.
"""

import time
from functools import partial
from uuid import uuid4

from rummy_events.store.redis.connection import connect
from tests.benchmarks._tools import Client, four_people
from tests.support.api import eager
from tests.support.servers import Server


def by_bots(level, port):
    client = Client(port)
    game = client.create(bots=[level] * 4)
    while (view := client.get(game))["status"] != "finished":
        time.sleep(0.05)
    return view["seq"]


def by_people(port):
    game, people = four_people(port, options={"target": 200})
    view = people[0].get(game)
    while view["status"] != "finished":
        mover = people[view["turn"]]
        view = mover.post(f"{game}/commands", eager(mover.get(game)), str(uuid4()))["view"]
    return view["seq"]


def used(redis):
    return sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter())


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off") as server:
        redis = connect(f"unix://{server.data}/redis.sock")
        for label, play, games in (
            ("medium bots", partial(by_bots, "medium"), 20),
            ("easy bots", partial(by_bots, "easy"), 20),
            ("people, a key a move", by_people, 5),
        ):
            before, began = used(redis), time.perf_counter()
            events = sum(play(server.port) for _ in range(games))
            seconds, grown = time.perf_counter() - began, used(redis) - before
            yield (
                label,
                f"{grown / events:.0f} bytes an event, {grown / games / 1000:.0f} KB a game, "
                f"{grown / seconds / 1000:.0f} KB a second",
            )
