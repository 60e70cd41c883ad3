"""The largest allowed upload, with every process of the server capped at 512 MB of memory."""

import resource
import time

from rummy_proof.chain.export import MAX_UPLOAD_BYTES
from tests.benchmarks._tools import Growth, timed
from tests.support.api import Caller
from tests.support.long_games import as_a_file, stubborn_game
from tests.support.servers import Server

CAP = 512 * 10**6


def run(folder):
    file = as_a_file(stubborn_game("ss", 200).records, MAX_UPLOAD_BYTES)
    with Server(folder) as server:
        for process in server.family():
            process.rlimit(resource.RLIMIT_AS, (CAP, CAP))
        ada, growth = Caller(server.url, checked=False).new_player(), Growth(server)
        seconds, accepted = timed(lambda: ada.post("/v1/replays", raw=file))
        began = time.monotonic()
        while (replay := ada.view(accepted.headers["Location"]))["status"] in ("queued", "running"):
            assert time.monotonic() < began + 600
            time.sleep(0.5)
        report = replay["report"]
        assert not report["findings"]
        yield f"{len(file) / 2**20:.1f} MiB", f"taken in {seconds:.0f} s"
        yield (
            f"{report['verified_through']:,} events",
            f"audited in {time.monotonic() - began:.0f} s",
        )
        yield "most growth", growth.told()
