"""What the benchmarks share: a thin client, so that they measure the server."""

import json
import os
import re
import time
from http.client import HTTPConnection
from pathlib import Path

from rummy_game.rulesets import RULESETS, find_ruleset
from tests.support.databases import Postgres
from tests.support.exports import PRIVATE_KEY
from tests.support.servers import Server, redis_server


class Client:
    def __init__(self, port, token=None, address="127.0.0.1"):
        self._http = HTTPConnection("127.0.0.1", port, source_address=(address, 0))
        self._headers = {}
        self.authorization = "Bearer " + (token or self.post("/v1/players", {"name": "x"})["token"])
        self._headers["Authorization"] = self.authorization

    def _send(self, method, path, body, **headers):
        self._http.request(method, path, body, {**self._headers, **headers})
        reply = self._http.getresponse()
        text = reply.read()
        assert reply.status < 300, text
        return text

    def get_text(self, path):
        return self._send("GET", path, None)

    def get(self, path):
        return json.loads(self.get_text(path))

    def post(self, path, body, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return json.loads(self._send("POST", path, json.dumps(body).encode(), **headers))

    def put(self, path, body):
        return json.loads(self._send("PUT", path, json.dumps(body).encode()))

    def reconnect(self):
        self._http.close()

    def create(self, ruleset="straight", **more):
        return "/v1/games/" + self.post("/v1/games", {"ruleset": ruleset, **more})["id"]


def four_people(port, **more):
    people = [Client(port) for _ in range(4)]
    game = people[0].create(visibility="public", **more)
    for person in people:
        person.post(f"{game}/seats", {})
    return game, people


def timed(call, *args):
    start = time.perf_counter()
    result = call(*args)
    return time.perf_counter() - start, result


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def ms(seconds):
    return f"{seconds * 1000:.2f} ms"


def on_each_archive(folder):
    """Its kind, a store that is paired with it, and an API that is not yet started."""
    environ = {"RUMMY_SIGNING_KEY": PRIVATE_KEY, "RUMMY_OPERATOR_TOKEN": "operator"}
    environ |= {"RUMMY_RATE_LIMIT": "off", "RUMMY_LOG_LEVEL": "warning", "WEB_CONCURRENCY": "1"}
    with Postgres() as postgres:
        for kind, archive in (("sqlite", None), ("postgresql", postgres.new_database())):
            with redis_server(folder / kind, archive) as url:
                yield kind, url, Server(folder, "api", REDIS_URL=url, **environ)


class Growth:
    """How far each of a server's processes grows from now, by the kernel's own high-water mark."""

    def __init__(self, server):
        self._before = {each: each.memory_info().rss for each in server.family()}

    def told(self):
        grown = {}
        for process, before in self._before.items():
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = 1024 * int(re.search(r"VmHWM:\s+(\d+)", status)[1])
            words = " ".join(process.cmdline())
            name = re.search(r"gunicorn|(redis|queue)\.sock|serve\b|\w+$", words)[0]
            grown[name] = max(grown.get(name, 0), peak - before)
        return ", ".join(f"{name} {size / 1e6:.0f} MB" for name, size in grown.items())


def chosen_rulesets():
    """Those that `RULESETS` names in the environment, or all."""
    return [find_ruleset(name) for name in os.environ.get("RULESETS", "").split() or RULESETS]
