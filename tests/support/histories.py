"""Freezing a stored game into `tests/histories/`, and putting it back into a Redis."""

import json
import math
import sys
from pathlib import Path

import pytest

from rummy_events.store.archive.database import Database
from rummy_events.store.redis.connection import connect
from rummy_events.wiring import Stores

FOLDER = Path(__file__).parents[1] / "histories"
HISTORIES = {path.stem: json.loads(path.read_text()) for path in sorted(FOLDER.glob("*.json"))}

EVERY_HISTORY = [
    pytest.param(name, marks=[pytest.mark.slow] * ('"extended"' in history["entries"][0]["data"]))
    for name, history in HISTORIES.items()
]
"""Their names. The quick tests leave out the games of revisions that extend another."""


def freeze(url, database_url, game, name):
    redis, key = connect(url), f"game:{{{game}}}:events"
    table = Stores(redis, Database(database_url, redis)).games.load(game).table
    entries = [
        {k.decode(): v.hex() if k == b"hash" else v.decode() for k, v in fields.items()}
        for _, fields in redis.xrange(key)
    ]
    head = {"game": game, "key": key, "scores": table.scores, "winners": table.winners}
    lines = ",\n".join(map(json.dumps, entries))
    with (FOLDER / f"{name}.json").open("x") as file:
        file.write(f'{json.dumps(head)[:-1]}, "entries": [\n{lines}\n]}}\n')


def thaw(redis, history):
    redis.delete(history["key"])
    for seq, entry in enumerate(history["entries"], 1):
        redis.xadd(history["key"], {**entry, "hash": bytes.fromhex(entry["hash"])}, id=f"{seq}-0")
    return history["game"]


def assert_holds_all_of(then, now):
    """A reply may gain fields, and nothing else."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_holds_all_of(value, now[name])
    elif isinstance(then, list):
        for pair in zip(then, now, strict=True):
            assert_holds_all_of(*pair)
    elif isinstance(then, float):
        # The last bit of a rating depends on the processor that worked it out.
        assert math.isclose(then, now, rel_tol=1e-13)
    else:
        assert then == now


if __name__ == "__main__":
    freeze(*sys.argv[1:])
