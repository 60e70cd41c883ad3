"""One address asks for too much in every way at once, under default limits, while another plays.

The greedy one calls from 127.0.0.2, which needs Linux. It waits 0.1 s after a refusal.
"""

import json
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from multiprocessing import Pipe, Process
from random import Random
from threading import Thread

from rummy_events.store.archive.database import Database
from rummy_events.store.redis.connection import connect
from rummy_events.wiring import Stores
from rummy_game.cards import PACK
from rummy_game.commands import Resign
from tests.benchmarks._tools import Client, Growth, ms, percentile
from tests.support.api import eager
from tests.support.costly_games import LONG_SUIT, left_to_hard_bots, long_suit
from tests.support.long_games import as_a_file, long_game, store, stubborn_game
from tests.support.servers import Server

SECONDS, THERE = 40, "127.0.0.2"
CLAIM = {"hand": 1, "claim": "?"}


class Greed:
    def __init__(self, server):
        self.port, self.replies = server.port, Counter()
        self.people = people = [Client(self.port, address=THERE) for _ in range(40)]
        ids = [each.get("/v1/players/me")["id"] for each in people]
        redis = connect(f"unix://{server.data}/redis.sock")
        self.public = store(redis, long_game("ab" * 8, hands=200, bots=["easy"] * 4))
        dealt = stubborn_game("pp", 199, ids[:2])
        self.own, self.mover = store(redis, [dealt]), people[dealt.to_act]
        self.file = as_a_file(dealt.records, 63 * 2**20).ljust(int(62.6 * 2**20))
        self.receipt = self.mover.post(f"{self.own}/commands", {"type": "draw_stock"}, "once")[
            "view"
        ]["receipt"]
        self.long_suits = []
        for seed in range(40):
            # Each differs by two cards, so that no cache has its `legal` list.
            held = [*Random(seed).sample(LONG_SUIT[:15], 13), "8H", "JH", *LONG_SUIT[15:]]
            dealt = long_suit(ids[12 + seed % 4 * 5 :][:5], 6, held if seed else LONG_SUIT, seed)
            holder = people[12 + seed % 4 * 5 + dealt.to_act]
            self.long_suits.append((store(redis, [dealt]), holder, ",".join(dealt.view().cards)))
        self.of_hard_bots = [
            (store(redis, [left_to_hard_bots(ids[n], 1000, n)]), people[n]) for n in range(32, 38)
        ]
        self.sleeper = people[38]
        dealt = stubborn_game("pp", 23, ids[38:], game="6" * 16)
        self.archived = store(redis, [dealt.move(1, Resign())])
        ledger = Stores(redis, Database(f"sqlite:///{server.data}/archive.sqlite", redis)).games
        assert ledger.archiver.archive(dealt.records, dealt.game)

    def send(self, what, path, who=None, body=None, method=None, **headers):
        http = HTTPConnection("127.0.0.1", self.port, 60, (THERE, 0))
        if who:
            headers["Authorization"] = who.authorization
        text = json.dumps(body).encode() if isinstance(body, dict) else body
        with suppress(OSError, HTTPException):
            http.request(method or ("GET" if body is None else "POST"), path, text, headers)
            reply = http.getresponse()
            while reply.read(2**20):
                pass
            self.replies[what, reply.status] += 1
            if reply.status < 300:
                return reply.headers["Location"] or path
        time.sleep(0.1)
        return None

    def stall(self):
        with socket.create_connection(("127.0.0.1", self.port), 30, (THERE, 0)) as stalled:
            head = f"POST /v1/replays HTTP/1.1\r\nHost: x\r\nContent-Length: {2**26}\r\n"
            with suppress(OSError):
                stalled.sendall(
                    f"{head}Authorization: {self.people[2].authorization}\r\n\r\n".encode()
                )
                stalled.sendall(memoryview(self.file)[:-2])
                self.replies["stalled upload", int(stalled.recv(12)[9:])] += 1
        time.sleep(5)

    def stack_decks(self):
        decks = {"ruleset": "basic", "practice": {"decks": [PACK] * 200}}
        if game := self.send("stacked table", "/v1/games", self.people[3], decks):
            http = HTTPConnection("127.0.0.1", self.port, 60, (THERE, 0))
            http.request("DELETE", game, headers={"Authorization": self.people[3].authorization})
            http.getresponse().read()
        time.sleep(0.5)

    def set_bots_going(self):
        absent, *hosts = self.people[4:10]
        for _ in range(50):
            asked = {"ruleset": "five_hundred", "seats": 8, "bots": ["hard"] * 7, "turn_seconds": 1}
            if game := self.send("table of bots", "/v1/games", absent, asked):
                self.send("seat", f"{game}/seats", absent, {})
        for number in range(220):
            asked = {"ruleset": "straight", "bots": ["hard"] * 4}
            self.send("table of bots", "/v1/games", hosts[number % 5], asked)

    def think(self, ask):
        game, holder, cards = self.long_suits[ask // 3 % len(self.long_suits)]
        what, end = [("plays", f"/plays?cards={cards}"), ("hint", "/hint"), ("legal", "")][ask % 3]
        if self.send(what, game + end, holder) and what != "plays":
            time.sleep(0.1)

    def ask_for_audits(self):
        for _ in range(10):
            for game, person in self.of_hard_bots:
                self.send("dispute of bots", f"{game}/disputes", person, CLAIM)
                self.send("review", "/v1/replays", person, {"game": game[-16:], "review": 0})

    def touch_the_archive(self):
        game, person = self.archived, self.sleeper
        self.send("archived share", f"{game}/shares/nosuch", person, method="DELETE")
        self.send("archived command", f"{game}/commands", person, {"type": "draw_stock"})

    def go(self, report):
        asks = count()
        reads = [self.public + x for x in ("/export", "?at=15000", "?seat=0", "/hands/200")]
        claim = {**CLAIM, "receipts": [self.receipt] * 184}
        draw, key = {"type": "draw_stock"}, {"Idempotency-Key": "once"}
        loops = [
            *[self.stall] * 16,
            *(lambda n=n: self.send("long read", reads[n % 4]) for n in range(15)),
            lambda: self.send("repeat", f"{self.own}/commands", self.mover, draw, **key),
            lambda: self.send("dispute", f"{self.own}/disputes", self.mover, claim),
            lambda: (
                self.send("whole upload", "/v1/replays", self.people[10], self.file)
                or time.sleep(5)
            ),
            self.stack_decks,
            *[lambda: self.think(next(asks))] * 8,
            self.touch_the_archive,
        ]

        def repeat(work):
            while True:
                work()

        for work in loops:
            Thread(target=repeat, args=(work,), daemon=True).start()
        for work in (self.set_bots_going, self.ask_for_audits):
            Thread(target=work, daemon=True).start()
        time.sleep(SECONDS + 5)
        report.send(sorted(self.replies.copy().items()))


def play(port, seconds):
    """A person against three bots: each move's time, and from a discard to the turn's return."""
    ada, moves, turns, stop = Client(port), [], [], time.monotonic() + seconds
    game = ada.create(bots=["medium"] * 3, options={"target": 100_000})
    view, thrown_at = ada.post(f"{game}/seats", {}), None
    while time.monotonic() < stop:
        while not view["you"]["legal"]:
            view = ada.get(f"{game}?after={view['seq']}&wait=30")
        if thrown_at:
            turns.append(time.perf_counter() - thrown_at)
        time.sleep(0.02)
        began = time.perf_counter()
        view = ada.post(f"{game}/commands", eager(view))["view"]
        moves.append(time.perf_counter() - began)
        thrown_at = None if view["you"]["legal"] else began
    return [
        f"{name} median {ms(percentile(x, 0.5))}, p99 {ms(percentile(x, 0.99))}, worst {ms(max(x))}"
        for name, x in ((f"{len(moves):,} moves", moves), ("three bots' reply", turns))
    ]


def dispute(person, game):
    """The seconds until it is answered."""
    began = time.perf_counter()
    found = person.post(f"{game}/disputes", CLAIM)
    while found["status"] in ("queued", "running"):
        time.sleep(0.05)
        found = person.get(f"/v1/disputes/{found['id']}")
    assert found["report"]["verdict"] == "sound"
    return time.perf_counter() - began


def measure(port, seconds, person, game):
    """While one person plays, another disputes a game of theirs five times."""

    def keep_disputing():
        for _ in range(5):
            time.sleep(seconds / 8)
            yield dispute(person, game)

    with ThreadPoolExecutor() as pool:
        waits = pool.submit(list, keep_disputing())
        figures, waits = play(port, seconds), waits.result()
    figures.append(f"a dispute median {percentile(waits, 0.5):.2f} s, worst {max(waits):.2f} s")
    return "; ".join(figures)


def run(folder):
    with Server(folder) as server:
        growth, greed, bob = Growth(server), Greed(server), Client(server.port)
        his = left_to_hard_bots(bob.get("/v1/players/me")["id"], 200)
        game = store(connect(f"unix://{server.data}/redis.sock"), [his])
        bob.reconnect()
        yield "the disputed game", f"{his.game.seq} events of `indian`, by `hard` bots"
        yield "idle", measure(server.port, 20, bob, game)
        told, report = Pipe()
        (load := Process(target=greed.go, args=(report,), daemon=True)).start()
        try:
            time.sleep(2)
            yield "under load", measure(server.port, SECONDS, bob, game)
            yield "the greedy got", ", ".join(f"{n} {what} {x}" for (what, x), n in told.recv())
            yield "most growth", growth.told()
        finally:
            load.kill()
