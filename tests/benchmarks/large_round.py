"""A served Swiss of 1,000 entries: setting a round while another game is played, and reading it."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from rummy_events.store.archive.database import Database
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_events.tournaments.aggregate import stream_of
from rummy_events.wiring import Stores
from tests.benchmarks._tools import Client, ms, percentile, timed
from tests.support.api import eager
from tests.support.servers import Server
from tests.support.tournaments import ID, swiss_rounds

ENTRIES, RUNS = 1000, 5
ASKED = {"format": "swiss", "rounds": 5, "game": {"ruleset": "gin"}, "visibility": "public"}


def moves_until(port, is_done):
    """The time of each move by two people, who make about 50 a second between them."""
    people, seconds = [Client(port), Client(port)], []
    game = people[0].create("basic", seats=2, visibility="public", options={"target": 100_000})
    for person in people:
        view = person.post(f"{game}/seats", {})
    while not is_done(len(seconds)):
        mover = people[view["to_act"][0]]
        command = eager(mover.get(game))
        time.sleep(0.02)
        took, answer = timed(mover.post, f"{game}/commands", command)
        view = answer["view"]
        seconds.append(took)
    return seconds


def set_a_round(redis, director, path):
    """The seconds until the last table exists, and its players have been invited."""
    began = time.perf_counter()
    tables = director.post(f"{path}/rounds", {})["rounds"][0]["tables"]
    missing = [keys.FEED_GAME(table["game"]) for table in tables]
    while redis.exists(*missing) < len(missing):
        time.sleep(0.05)
    return time.perf_counter() - began


def rounds_set(server, redis):
    tokens = [Client(server.port).authorization.split()[1] for _ in range(ENTRIES)]
    for _ in range(RUNS):
        director = Client(server.port)
        path = "/v1/tournaments/" + director.post("/v1/tournaments", ASKED)["id"]
        for token in tokens:
            Client(server.port, token).post(f"{path}/entries", {})
        time.sleep(3)
        idle = moves_until(server.port, lambda count: count >= 100)
        director.reconnect()
        with ThreadPoolExecutor() as pool:
            setting = pool.submit(set_a_round, redis, director, path)
            busy = moves_until(server.port, lambda _, setting=setting: setting.done())
        yield setting.result(), idle, busy


def reads(server, stores):
    """The games of this tournament are made up, since playing 15,000 would take too long."""
    written, stream = 0, stream_of(ID)
    stores.redis.mset({keys.NAME(f"p{n}"): f"Player {n}" for n in range(ENTRIES)})
    for run in swiss_rounds(ENTRIES, 2, 30, visibility="public", break_seconds=None):
        if run.state.round in (5, 30):
            events = [event for batch in run.batches[written:] for event in batch]
            if written:
                stores.tournaments.change(ID, lambda _, events=events: events)
            else:
                stores.tournaments.create(stream, lambda _, events=events: events)
            written, reader = len(run.batches), Client(server.port)
            for part in ("/standings", ""):
                seconds = [
                    timed(reader.get_text, f"/v1/tournaments/{ID}{part}")[0] for _ in range(21)
                ]
                what = "the standings" if part else "the whole view"
                yield f"Reading {what} after {run.state.round} rounds", ms(median(seconds))


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off") as server:
        redis = connect(f"unix://{server.data}/redis.sock")
        runs = list(rounds_set(server, redis))
        yield "Pairing a round and setting its 500 tables", ms(median(x[0] for x in runs))
        for label, column in (("idle", 1), ("meanwhile", 2)):
            middle, tail = (median(percentile(x[column], p) for x in runs) for p in (0.5, 0.95))
            yield f"Another game's move, {label}", f"median {ms(middle)}, p95 {ms(tail)}"
        database = Database(f"sqlite:///{server.data}/archive.sqlite", redis)
        yield from reads(server, Stores(redis, database))
