"""10,000 short games are archived: what Redis keeps of them, and one bulk export of them all."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import requests

from rummy_events.store.redis.connection import connect
from tests.benchmarks._tools import Client, timed
from tests.support.api import eager
from tests.support.servers import RUMMY, Server, eventually

GAMES, PAIRS = 10_000, 100


def play(port):
    """Two people play game after game. One in 20 is played out, and the others are resigned."""
    people = [Client(port), Client(port)]
    for number in range(GAMES // PAIRS):
        asked = {"ruleset": "basic", "seats": 2, "visibility": "public", "options": {"hands": 1}}
        game = "/v1/games/" + people[0].post("/v1/games", asked, str(uuid4()))["id"]
        for person in people:
            view = person.post(f"{game}/seats", {})
        while view["status"] == "playing":
            mover = people[view["turn"]]
            command = {"type": "resign"} if number % 20 else eager(mover.get(game))
            view = mover.post(f"{game}/commands", command, str(uuid4()))["view"]


def download(server, file):
    """Returns the most memory that an API process had meanwhile, less what it had before."""
    token = {"Authorization": f"Bearer {(server.data / 'operator-token').read_text().strip()}"}
    apis = [each for each in server.family() if "gunicorn" in " ".join(each.cmdline())]
    before = peak = sum(each.memory_info().rss for each in apis)
    with (
        requests.get(f"{server.url}/v1/exports", headers=token, stream=True) as reply,
        file.open("wb") as out,
    ):
        for chunk in reply.iter_content(2**20):
            out.write(chunk)
            peak = max(peak, sum(each.memory_info().rss for each in apis))
    return peak - before


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off", RUMMY_ARCHIVE_SECONDS="1") as server:
        redis = connect(f"unix://{server.data}/redis.sock")
        empty = redis.info("memory")["used_memory"]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(play, [server.port] * PAIRS))
        eventually(
            lambda: not redis.zcard("{archive}:due") and not redis.keys("game:*:events"), 900
        )
        kept = redis.info("memory")["used_memory"] - empty
        yield "Redis, over empty", f"{kept / 1e6:.1f} MB, or {kept / GAMES:.0f} bytes a game"
        seconds, grown = timed(download, server, file := folder / "games.ndjson")
        lines = sum(1 for _ in file.open("rb"))
        yield f"an export of {lines:,}", f"{seconds:.0f} s; the API grew by {grown / 1e6:.0f} MB"
        key = requests.get(f"{server.url}/v1/keys").json()["items"][0]["key"]
    verify = [*RUMMY, "verify", file, "--key", key]
    seconds, said = timed(subprocess.check_output, verify)
    yield "verify", f"{seconds:.0f} s: {said.decode().splitlines()[-1]}"
