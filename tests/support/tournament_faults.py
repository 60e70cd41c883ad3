"""Programs that play a Swiss through faults, and the reckoning afterwards."""

import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from random import Random

from tests.support.api import Caller
from tests.support.databases import Postgres
from tests.support.exports import KEY
from tests.support.faults import Client, Deployment, wreak_havoc
from tests.support.servers import RUMMY, clean_environ, eventually
from tests.support.topologies import Node

BOT = Path(__file__).parents[2] / "examples/tournament_bot.py"


class Programs(ExitStack):
    """Copies of the example bot, each a process with a folder of its own."""

    def __init__(self, folder, links, count):
        super().__init__()
        self._folders = [folder / f"program-{number}" for number in range(count)]
        self._links, self._running = links, {}
        self.callback(lambda: [(x.kill(), x.wait()) for x in self._running.values()])
        for number in range(count):
            self._folders[number].mkdir()
            self._start(number)

    def _start(self, number):
        folder, link = self._folders[number], self._links[number % len(self._links)]
        with (folder / "said").open("a") as said:
            self._running[number] = subprocess.Popen(
                [sys.executable, BOT, link, f"Program {number}"],
                cwd=folder,
                env=clean_environ(HOME=str(folder)),
                stdout=said,
                stderr=said,
            )

    def kill(self, number):
        if self._running[number].poll() is None:
            self._running[number].kill()
            self._running[number].wait()
            self._start(number)

    def check(self):
        """Whether all have finished. None may have failed."""
        for number, process in self._running.items():
            assert not process.poll(), (self._folders[number] / "said").read_text()
        return all(process.returncode == 0 for process in self._running.values())

    def receipts(self):
        return [file for folder in self._folders for file in folder.rglob("receipts.json")]


def play_through_faults(folder, count, rounds, seed, *, pause, longest, most_faults=None):
    """`pause` is the seconds between faults. Returns a count of each thing that happened."""
    rng, harms, stop = Random(seed), Counter(), time.monotonic() + longest
    with Node(folder) as store, Postgres() as postgres:
        environ = {"REDIS_URL": store.url, "DATABASE_URL": postgres.new_database()}
        with Deployment(folder, environ) as deployment:
            director = Client([api.port for api in deployment.apis])
            game = {"ruleset": "gin", "options": {"target": 30}, "rated": True, "turn_seconds": 600}
            asked = {"format": "swiss", "rounds": rounds, "game": game, "visibility": "public"}
            created = director.call(
                "/v1/tournaments", asked | {"break_seconds": 1, "show_seconds": 600}
            )
            path = f"/v1/tournaments/{created['id']}"
            links = [f"{api.url}/#/tournament/{created['id']}" for api in deployment.apis]
            with Programs(folder, links, count) as programs:
                eventually(
                    lambda: programs.check() or len(director.call(path)["entries"]) == count, 300
                )
                director.call(f"{path}/rounds", {})
                havoc = islice(wreak_havoc(deployment, store, postgres, seed), most_faults)
                while director.call(path)["status"] != "finished":
                    assert time.monotonic() < stop, "out of time"
                    programs.check()
                    if harm := next(havoc, None):
                        programs.kill(rng.randrange(count))
                        harms.update([harm, "kill a program"])
                    time.sleep(pause)
                eventually(programs.check, 300)
                told = _reckon(folder, deployment, director.call(path), programs.receipts())
    assert told["games"] == rounds * count // 2
    return {**told, **harms}


def _reckon(folder, deployment, view, receipts):
    """Each table must have had one game, played out, which its players' receipts bear out."""
    tables = [table for round in view["rounds"] for table in round["tables"]]
    assert {(len(x["games"]), len(x["forfeits"])) for x in tables} == {(1, 0)}
    operator = Caller(deployment.apis[0].url, "operator")
    eventually(lambda: operator.get("/readyz").status == 200, 120)
    listed = "/v1/games?status=finished"
    eventually(lambda: len(operator.all_of(listed)) == len(tables), 120)
    assert {x["id"] for x in operator.all_of("/v1/games")} == {x["game"] for x in tables}
    export = folder / "export.ndjson"
    export.write_text(operator.get(f"/v1/tournaments/{view['id']}/export").text)
    kept = [word for file in receipts for word in ("--receipt", file)]
    command = [*RUMMY, "verify", export, "--key", KEY, *kept]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, check=False)
    assert done.returncode == 0 and "SOUND" in done.stdout, done
    events = [event for line in export.open() for event in json.loads(line)["events"]]
    moves = sum(event["data"].get("by") == "player" for event in events)
    return {"games": len(tables), "moves": moves, "files of receipts": len(receipts)}
