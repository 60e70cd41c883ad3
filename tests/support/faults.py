"""Clients that play on through faults, and the reckoning afterwards."""

import json
import secrets
import signal
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPConnection, HTTPException
from random import Random
from threading import Event

import psutil
import psycopg

from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from tests.support.api import eager
from tests.support.exports import KEY, PRIVATE_KEY, report_on
from tests.support.seeding.seeded_random import new_entropy
from tests.support.servers import RUMMY, Server, clean_environ, eventually

_MOVES_A_NAP = 400
_GAMES_A_RULING = 5


class Deployment(ExitStack):
    """Two `rummy api` and two `rummy worker`, on a store that the caller provides."""

    def __init__(self, folder, environ):
        super().__init__()
        self.folder = folder
        self.environ = {
            "RUMMY_SIGNING_KEY": PRIVATE_KEY,
            "RUMMY_OPERATOR_TOKEN": "operator",
            "RUMMY_RATE_LIMIT": "off",
            "RUMMY_LOG_LEVEL": "warning",
            "RUMMY_ARCHIVE_SECONDS": "1",
            "WEB_CONCURRENCY": "1",
            "TMPDIR": str(folder),
            **environ,
        }
        self.workers, self.apis = [], []
        self.callback(self._stop)
        self.workers += [self._worker(), self._worker()]
        for name in "ab":
            (folder / name).mkdir()
            self.apis.append(Server(folder / name, "api", **self.environ).start())

    def _worker(self):
        with (self.folder / "workers.log").open("a") as log:
            environ = clean_environ(**self.environ)
            return subprocess.Popen([*RUMMY, "worker"], env=environ, stdout=log, stderr=log)

    def _stop(self):
        for process in (*self.workers, *(api.process for api in self.apis)):
            process.terminate()
        for process in (*self.workers, *(api.process for api in self.apis)):
            process.wait()

    def kill_api(self, number):
        self.apis[number].kill_everything()
        self.apis[number].start()

    def kill_worker(self, number):
        self.workers[number].kill()
        self.workers[number].wait()
        self.workers[number] = self._worker()

    def children(self):
        parents = (*self.workers, *(api.process for api in self.apis))
        return [each for parent in parents for each in psutil.Process(parent.pid).children(True)]


def wreak_havoc(deployment, store, postgres, seed):
    """Does one harm at each step, and yields its name. Each round has every kind once."""
    rng = Random(seed)

    def pause(process):
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signal.SIGSTOP)
            time.sleep(rng.uniform(0.5, 2.5))
            process.send_signal(signal.SIGCONT)

    harms = {
        "kill redis": lambda: (store.kill(), store.start()),
        "kill postgres": lambda: (postgres.kill(), time.sleep(rng.uniform(0, 2)), postgres.start()),
        "kill api": lambda: deployment.kill_api(rng.randrange(2)),
        "kill worker": lambda: deployment.kill_worker(rng.randrange(2)),
        "kill a child": lambda: rng.choice(deployment.children()).kill(),
        "pause redis": lambda: pause(store.process),
        "pause a child": lambda: pause(rng.choice(deployment.children())),
    }
    while True:
        for name in rng.sample(sorted(harms), len(harms)):
            harms[name]()
            yield name


class Client:
    """Sends a request again, with its key and to any API, until it is answered."""

    def __init__(self, ports, token=None):
        self.ports, self.http, self.headers = ports, None, {}
        token = token or self.call("/v1/players", {"name": "x"})["token"]
        self.headers = {"Authorization": f"Bearer {token}"}

    def call(self, path, body=None):
        headers = {**self.headers, "Idempotency-Key": secrets.token_hex(8)}
        request = ("GET", path, None) if body is None else ("POST", path, json.dumps(body).encode())
        return eventually(lambda: self._try(*request, headers), 120)

    def _try(self, *request):
        self.http = self.http or HTTPConnection("127.0.0.1", secrets.choice(self.ports), timeout=4)
        with suppress(OSError, HTTPException):
            self.http.request(*request)
            reply = self.http.getresponse()
            answer = json.loads(reply.read())
            if reply.status != 503:
                assert reply.status < 300, answer
                return answer
        self.http.close()
        self.http = None
        time.sleep(0.05)
        return None


class Crowd:
    """Tables of two people and two bots, playing game after game until they are told to finish."""

    def __init__(self, deployment, tables):
        self.ports = [api.port for api in deployment.apis]
        self.moves, self.games, self._enough = [], [], Event()
        self.naps, self.rulings, self._environ = 0, [], deployment.environ
        self._pool = ThreadPoolExecutor(tables)
        self._tables = [
            self._pool.submit(self._keep_playing, Random(new_entropy())) for _ in range(tables)
        ]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._enough.set()
        self._pool.shutdown()

    def play_on(self, moves):
        target = len(self.moves) + moves
        eventually(
            lambda: len(self.moves) >= target or any(each.done() for each in self._tables), 120
        )

    def _keep_playing(self, rng):
        people = [Client(self.ports), Client(self.ports)]
        operator = Client(self.ports, "operator")
        while not self._enough.is_set():
            self.games.append(played := self._play(people, rng))
            if rng.randrange(_GAMES_A_RULING) == 0:
                ruling = {"effect": {"type": "forfeit", "seat": rng.randrange(2)}, "note": "x"}
                self.rulings.append(operator.call(f"{played[1]}/rulings", ruling))

    def _play(self, people, rng):
        asked = {"ruleset": "straight", "bots": ["medium"] * 2, "options": {"target": 100}}
        asked |= {"visibility": "public", "turn_seconds": None, "rated": True}
        view = people[0].call("/v1/games", asked)
        game, receipts, acknowledged = f"/v1/games/{view['id']}", [], []
        for person in people:
            view = person.call(f"{game}/seats", {"entropy": rng.randbytes(8).hex()})
        moved = time.monotonic()
        while receipts.append(view["receipt"]) or view["status"] == "playing":
            assert time.monotonic() < moved + 120, f"{game} stands still"
            if view["turn"] <= 1 and rng.randrange(_MOVES_A_NAP) == 0:
                time.sleep(4.5)  # Long enough for the game to be archived in mid-play.
                self.naps += 1
            if view["turn"] > 1:
                view = people[0].call(f"{game}?after={view['seq']}&wait=2")
            elif not view["you"]["legal"]:
                view = people[view["turn"]].call(game)
            else:
                answer = people[view["turn"]].call(f"{game}/commands", eager(view))
                view, moved = answer["view"], time.monotonic()
                acknowledged += [e["hash"] for e in answer["events"] if "by" in e["data"]]
                self.moves.append(game)
        return people[0], game, receipts, acknowledged

    def reckon(self):
        """Lets every game finish, then checks all that the clients were ever told."""
        self._enough.set()
        for table in self._tables:
            table.result()
        for person, game, receipts, acknowledged in self.games:
            export = person.call(f"{game}/export")
            stored = [e["hash"] for e in export["events"] if e["data"].get("by") == "player"]
            assert stored == acknowledged, f"{game} lost or doubled a move"
            report = report_on(export, *receipts, keys=[KEY])
            assert (report.verdict, report.complete) == ("sound", True)
            assert {each.standing for each in report.receipts} == {"confirmed"}
        for person, count in Counter(each[0] for each in self.games).items():
            mine = "/v1/games?player=me&status=playing"
            eventually(lambda person=person, mine=mine: not person.call(mine)["items"])
            played = person.call("/v1/players/me/record")["items"]
            assert sum(each["played"] for each in played) == count
        receipts = sum(len(each[2]) for each in self.games)
        games = f"{len(self.games)} games, with {self.naps} archived in mid-play"
        return f"{len(self.moves):,} moves and {receipts:,} receipts in {games}"

    def reckon_ratings(self):
        """Call this last. A rebuild must give the same figures, even if a game has been deleted."""
        client, entries = Client(self.ports), len(self.games) + len(self.rulings)
        sizes = "SELECT log_head.size, rated_through.size FROM log_head, rated_through"
        with psycopg.connect(self._environ["DATABASE_URL"], autocommit=True) as archive:
            eventually(lambda: archive.execute(sizes).fetchone() == (entries, entries))
            board = client.call(path := "/v1/leaderboard?ruleset=straight")["items"]
            assert sum(each["rating"]["games"] for each in board) == 2 * len(self.games)
            archive.execute("UPDATE ratings SET mu = 0")
        environ = clean_environ(**self._environ)
        subprocess.run([*RUMMY, "rebuild"], env=environ, capture_output=True, check=False)
        assert client.call(path)["items"] == board
        return f"{len(board)} ratings, from {len(self.games)} games and {len(self.rulings)} rulings"


class Monitor:
    """Runs `rummy mirror` again and again, with receipts for the games that ended last."""

    def __init__(self, deployment, crowd, pause):
        self._deployment, self._crowd, self._pause = deployment, crowd, pause
        self._folder, self._codes, self._enough = deployment.folder / "mirror", Counter(), Event()
        self._pool = ThreadPoolExecutor(1)
        self._runs = self._pool.submit(self._keep_running)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._enough.set()
        self._pool.shutdown()

    def _keep_running(self):
        while not self._enough.wait(self._pause):
            done = self._run()
            if done.returncode not in (0, 2) or "CRASHED" in done.stdout:
                print(f"\nThe mirror failed: {done}", flush=True)  # A long run can then be stopped.
                raise AssertionError(done)
            self._codes[done.returncode] += 1

    def _run(self, *options):
        if receipts := [each[2][-1] for each in self._crowd.games[-5:]]:
            (file := self._deployment.folder / "receipts.json").write_text(json.dumps(receipts))
            options += ("--receipt", file)
        url = f"http://127.0.0.1:{secrets.choice(self._crowd.ports)}"
        command = [*RUMMY, "mirror", url, self._folder, "--key", KEY, *options]
        return subprocess.run(command, capture_output=True, text=True, timeout=900, check=False)

    def _finished_run(self, *options):
        """The last fault may not have healed yet."""
        return eventually(lambda: (done := self._run(*options)).returncode != 2 and done, 120)

    def reckon(self):
        """Call this after the crowd's reckoning. It deletes one of the games."""
        self._enough.set()
        self._runs.result()
        assert self._codes, "no mirror ran during the faults"
        assert (done := self._finished_run()).returncode == 0, done
        games = [game.rpartition("/")[2] for _, game, *_ in self._crowd.games]
        assert {file.stem for file in (self._folder / "games").iterdir()} == set(games)

        environ, victim = self._deployment.environ, games[len(games) // 2]
        eventually(lambda: not connect(environ["REDIS_URL"]).exists(keys.EVENTS(victim)), 120)
        with psycopg.connect(environ["DATABASE_URL"]) as archive:
            assert archive.execute("DELETE FROM copies WHERE game = %s", [victim]).rowcount == 1
        done = self._finished_run("--recheck")
        assert done.returncode == 1 and f"MISSING: Game {victim}" in done.stdout, done
        assert "NOT IN ORDER: 1 finding." in done.stdout, done
        return (
            f"{self._codes.total()} runs, of which {self._codes[2]} could not finish and none "
            f"accused. It held all {len(games)} games, and named the one that was then deleted"
        )
