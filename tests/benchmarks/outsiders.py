"""`hard` against opponents that it was not tuned on, 2,000 games each."""

from importlib.util import find_spec
from multiprocessing import Pool

from rummy_bots import arena, hard
from tests.benchmarks._outside import against_openspiel, follows_the_advice


def shown(share):
    return "{:.1%} ± {:.1%}".format(*share)


def run(_):
    if find_spec("pyspiel"):
        with Pool() as pool:
            results = pool.map(against_openspiel, range(1000), 5)
        stand_ins = sum(each["stand-ins"] for each in results)
        share = arena.share([each["hard"] for each in results])
        yield "gin, against OpenSpiel's simple bot", f"{shown(share)} ({stand_ins} stand-in moves)"
    else:
        yield "gin", "not run: it needs `.venv/bin/pip install open-spiel==2.0.2`"
    bots = {"hard": hard.choose, "other": follows_the_advice}
    results = list(arena.run("straight", ["hard", *["other"] * 3], {}, range(500), bots.get))
    yield "straight, against three of a second advice player", shown(arena.rate(results, "hard"))
