"""The long fault run: `make faults`, or `make faults SEED=1` for another order of faults."""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support.databases import Postgres
from tests.support.faults import Crowd, Deployment, Monitor, wreak_havoc
from tests.support.topologies import Node

KILLS, MOVES, LONGEST_SECONDS = 300, 50_000, 3600

with (
    tempfile.TemporaryDirectory() as name,
    Node(folder := Path(name)) as store,
    Postgres() as postgres,
):
    seed, done, stop = int(*sys.argv[1:]), Counter(), time.monotonic() + LONGEST_SECONDS
    environ = {"REDIS_URL": store.url, "DATABASE_URL": postgres.new_database()}
    with (
        Deployment(folder, environ) as deployment,
        Crowd(deployment, 16) as crowd,
        Monitor(deployment, crowd, pause=8) as monitor,
    ):
        havoc = wreak_havoc(deployment, store, postgres, seed)
        while (
            sum(done[each] for each in done if "kill" in each) < KILLS or len(crowd.moves) < MOVES
        ):
            assert time.monotonic() < stop, "out of time"
            crowd.play_on(120)
            done[next(havoc)] += 1
            print(f"\r{done.total()} faults, {len(crowd.moves):,} moves", end="", flush=True)
        print(f"\nSeed {seed}: {dict(done)}\nNothing lost or doubled: {crowd.reckon()}.")
        print(f"The mirror: {monitor.reckon()}.")
        print(f"The same after a rebuild: {crowd.reckon_ratings()}.")
