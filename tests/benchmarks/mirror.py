"""`rummy mirror` on a log of private entries: its first run, and a run with nothing new."""

import re
import subprocess
import sys
from statistics import median

from tests.benchmarks._tools import timed
from tests.benchmarks.log import fill
from tests.support.databases import stores_on
from tests.support.exports import KEY, PRIVATE_KEY
from tests.support.servers import Server, redis_server

SIZES, RUNS = (10_000, 1_000_000), 7

# The process reports its own peak, since `ru_maxrss` would count that of its parent too.
_MEASURED = """
import atexit, pathlib, runpy
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text()))
runpy.run_module("rummy_service", run_name="__main__")
"""


def peak_of_a_run(server, folder):
    command = [sys.executable, "-c", _MEASURED, "mirror", server.url, folder, "--key", KEY]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int(re.search(r"VmHWM:\s+(\d+)", said)[1]) * 1024


def measure(server, folder, runs):
    seconds, peaks = zip(*(timed(peak_of_a_run, server, folder) for _ in range(runs)), strict=True)
    return f"{median(seconds):.2f} s, {median(peaks) / 1e6:.0f} MB of memory"


def run(folder):
    environ = {"RUMMY_SIGNING_KEY": PRIVATE_KEY, "RUMMY_OPERATOR_TOKEN": "operator"}
    with (
        redis_server(folder / "store") as url,
        Server(folder, "api", REDIS_URL=url, RUMMY_LOG_LEVEL="warning", **environ) as server,
    ):
        for size in SIZES:
            fill(stores_on(url).log.storage, size)
            copy = folder / f"mirror-{size}"
            yield f"{size:,} entries, the first run", measure(server, copy, 1)
            yield f"{size:,} entries, nothing new", measure(server, copy, RUNS)
            on_disk = (copy / "mirror.sqlite").stat().st_size
            yield f"{size:,} entries, on disk", f"{on_disk / size:.0f} bytes an entry"
