"""Games of `straight` in the archive: downloading, verifying and tabulating them."""

import subprocess
import time
from functools import partial
from statistics import median

from tests.benchmarks._tools import Client, ms, on_each_archive, timed
from tests.benchmarks.archive import archive, played
from tests.support.exports import KEY
from tests.support.servers import RUMMY

GAMES = 50


def run(folder):
    games, file = [played(seed, "pppp") for seed in range(GAMES)], folder / "games.ndjson"
    for kind, url, api in on_each_archive(folder):
        archive(url, games)
        with api as server:
            client, waits, began = Client(server.port), [], time.perf_counter()
            with subprocess.Popen(["curl", "-fsSo", file, f"{server.url}/v1/exports"]) as curl:
                while curl.poll() is None:
                    waits.append(timed(client.get, "/v1/players/me")[0])
                    time.sleep(0.02)
            seconds = time.perf_counter() - began
        assert curl.returncode == 0 and file.read_bytes().count(b"\n") == GAMES
        yield (
            f"{kind}, {GAMES} games of {file.stat().st_size / 1e6:.0f} MB in all",
            f"{seconds:.1f} s; other requests: median {ms(median(waits))}, worst {ms(max(waits))}",
        )
    quietly = partial(subprocess.run, capture_output=True, check=True)
    for words in (["verify", "--key", KEY], ["tabulate"]):
        yield f"rummy {words[0]}", f"{timed(quietly, [*RUMMY, *words, file])[0]:.1f} s"
