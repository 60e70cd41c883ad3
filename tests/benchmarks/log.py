"""The public log with a million entries: reads over HTTP, an append, and its size on disk."""

from hashlib import sha256
from random import Random
from statistics import median

from sqlalchemy import text

from rummy_events.log.signing import Tree
from rummy_events.log.storage import PAGE
from rummy_events.log.tables import Row
from rummy_proof.log.tiles import Tile
from tests.benchmarks._tools import Client, ms, on_each_archive, timed
from tests.support.databases import stores_on

ENTRIES, RUNS = 1_000_000, 101

_SIZES = {
    "sqlite": "SELECT sum(pgsize) FROM dbstat WHERE name IN ('log', 'log_nodes', 'ix_log_stream')",
    "postgresql": "SELECT pg_total_relation_size('log') + pg_total_relation_size('log_nodes')",
}


def made_up(number):
    """A private game's entry, so that nobody looks for the game."""
    digest = sha256(b"%d" % number).digest()
    return Row(digest[:8].hex(), 600, digest, is_public=False)


def fill(storage, count):
    """Grow the log to `count` entries."""
    for start in range(storage.head().size, count, PAGE):
        storage.append([made_up(x) for x in range(start, min(start + PAGE, count))], 60)


def fetch(client, path):
    client._http.request("GET", f"/v1/log/{path}")
    reply = client._http.getresponse()
    assert reply.read() and reply.status == 200


def run(folder):
    rng = Random(0)
    for kind, url, api in on_each_archive(folder):
        stores = stores_on(url)
        storage = stores.log.storage
        stores.log.mend()  # Or the API would first look for the made-up games, to rate them.
        fill(storage, ENTRIES)
        size = stores.database.rows(text(_SIZES[kind]), 60)[0][0]
        yield f"{kind}, on disk", f"{size / ENTRIES:.0f} bytes an entry"
        with api as server:
            client, appends, checkpoints = Client(server.port), [], []
            for number in range(ENTRIES, ENTRIES + RUNS):
                appends.append(timed(storage.append, [made_up(number)])[0])
                checkpoints.append(timed(fetch, client, "checkpoint")[0])
            yield f"{kind}, an append", ms(median(appends))
            yield f"{kind}, a checkpoint just after an append", ms(median(checkpoints))
            for level, tiles in ((None, ENTRIES >> 8), (0, ENTRIES >> 8), (1, ENTRIES >> 16)):
                paths = (Tile(level, rng.randrange(tiles)).path for _ in range(RUNS))
                seconds = median(timed(fetch, client, path)[0] for path in paths)
                yield f"{kind}, {Tile(level, 0).path.removesuffix('000')}", ms(seconds)
        head = storage.head()
        proofs = (timed(Tree(storage, head).proof, rng.randrange(ENTRIES))[0] for _ in range(RUNS))
        yield f"{kind}, a proof with nothing cached", ms(median(proofs))
