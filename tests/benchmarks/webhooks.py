"""How soon and how fast webhooks deliver, and what receivers that hang cost everybody else."""

import time
from queue import Queue
from statistics import median

from tests.benchmarks._tools import Client, four_people, ms, timed
from tests.support.api import Caller, eager
from tests.support.servers import Server, eventually
from tests.support.webhooks import WEBHOOK, Receiver

RUNS, BACKLOG, NOTICES, MOVES, HANGING_APPS = 5, 2000, 100, 300, 20
OPERATOR_TOKEN = "the benchmark's operator"


class App(Client):
    def __init__(self, server):
        app = Caller(server.url, OPERATOR_TOKEN, checked=False).new_app()
        super().__init__(server.port, app.token)
        self.caller = app
        self._users = [self.put(f"/v1/apps/me/players/{n}", {"name": "x"})["id"] for n in range(4)]

    def invite(self, count):
        return self.create(seats=4, players=self._users[:count])


def drain(app, url, arrivals):
    """Notices a second, from the PUT to the last of a backlog."""
    start = time.perf_counter()
    app.put(WEBHOOK, {"url": url})
    last = [arrivals.get(timeout=30) for _ in range(BACKLOG)][-1]
    app.caller.delete(WEBHOOK)
    return BACKLOG / (last - start)


def delays(server, app, arrivals):
    notices, moves = [], []
    for _ in range(NOTICES):
        start = time.perf_counter()
        app.invite(1)
        notices.append(arrivals.get(timeout=30) - start)
        time.sleep(len(notices) % 10 / 200)
    game, people = four_people(server.port, options={"target": 100_000}, turn_seconds=None)
    view = people[0].get(game)
    for _ in range(MOVES):
        mover = people[view["turn"]]
        seconds, reply = timed(mover.post, f"{game}/commands", eager(mover.get(game)))
        view = reply["view"]
        moves.append(seconds)
    return f"a new table's notice {ms(median(notices))}, a move {ms(median(moves))} (medians)"


def run(folder):
    with Receiver() as quick, Receiver() as hanging:
        arrivals = Queue()
        quick.answer = lambda _: arrivals.put(time.perf_counter()) or 200
        hanging.answer = lambda _: hanging.hang()
        environ = {"RUMMY_RATE_LIMIT": "off", "RUMMY_OPERATOR_TOKEN": OPERATOR_TOKEN}
        allow = f"{quick.endpoint},{hanging.endpoint}"
        with Server(folder, RUMMY_WEBHOOK_ALLOW=allow, **environ) as server:
            busy, live = App(server), App(server)
            for _ in range(BACKLOG // 4):
                busy.invite(4)
            rate = median(drain(busy, quick.url, arrivals) for _ in range(RUNS))
            yield f"one app's backlog of {BACKLOG:,}", f"{rate:,.0f} notices a second"
            live.put(WEBHOOK, {"url": quick.url})
            yield "with no bad receiver", delays(server, live, arrivals)
            for _ in range(HANGING_APPS):
                (stuck := App(server)).put(WEBHOOK, {"url": hanging.url})
                for _ in range(10):
                    stuck.invite(4)
            eventually(lambda: len(hanging.got) >= 16 * HANGING_APPS)
            yield f"while {HANGING_APPS} apps' receivers hang", delays(server, live, arrivals)
