"""A page of 100 games over HTTP, by every combination of filters and callers, among a million."""

from itertools import product
from random import Random
from statistics import median
from urllib.parse import urlencode

from rummy_events.store.redis.connection import connect
from rummy_game.rulesets import RULESETS
from rummy_service.launch.archive import ready_archive
from tests.benchmarks._tools import Client, ms, timed
from tests.support.databases import Postgres
from tests.support.exports import PRIVATE_KEY
from tests.support.listings import made_up, make_released_archive
from tests.support.servers import ARCHIVES, Server, redis_server

GAMES = 1_000_000
OTHERS = [f"{number:016x}" for number in range(2000)]
ENDS = ["finished"] * 9 + ["cancelled"]


def listings(host, rival):
    """`host` and `rival` each host a fifth of the games, in private, and meet in one of 50,000.

    Half of the host's are in one series. One game in 5,000 is waiting.
    """
    rng, rulesets = Random(0), list(RULESETS)
    for number in range(GAMES):
        people, more = rng.sample(OTHERS, rng.choice([1, 2, 2, 4])), {}
        if number % 5 == 0:
            people = [host, rival if number % 50_000 == 0 else rng.choice(OTHERS[:100])]
            more = {"series": "Winter" if number % 10 == 0 else None}
        elif number % 5 == 1:
            people = [rival, people[0]]
        else:
            more = {"ruleset": rng.choice(rulesets), "public": rng.random() < 0.5}
            more["status"] = "waiting" if number % 5000 == 2 else rng.choice(ENDS)
            more["series"] = "Winter" if rng.random() < 0.01 else None
        yield made_up(number, people[0], people, **more)


def paths(host, rival):
    filters = {
        "player": [host, OTHERS[7]],
        "opponent": [rival, OTHERS[8]],
        "status": ["waiting", "finished"],
        "ruleset": ["canasta"],
        "series": ["Winter"],
        "until": ["2026-01-03"],
    }
    for values in product(*([None, *each] for each in filters.values())):
        query = {name: value for name, value in zip(filters, values, strict=True) if value}
        yield f"/v1/games?{urlencode(query)}"
    yield f"/v1/standings?host={host}&series=Winter"
    yield f"/v1/players/{host}/record"


def measure(port, tokens, host, rival):
    """Each path is timed three times. The ten slowest are then timed 21 times more."""
    callers = {name: Client(port, token) for name, token in tokens.items()}
    callers["stranger"] = Client(port, "none")
    callers["stranger"]._headers.clear()

    def time_of(caller, path, runs):
        return median(timed(callers[caller].get, path)[0] for _ in range(runs))

    asks = {ask: time_of(*ask, 3) for ask in product(callers, paths(host, rival))}
    slowest = max((time_of(*ask, 21), ask) for ask in sorted(asks, key=asks.get)[-10:])
    yield f"median of {len(asks)} lists", ms(median(asks.values()))
    yield "slowest", f"{ms(slowest[0])}, for the {' at '.join(slowest[1])}"
    named = ["/v1/games?status=waiting", f"/v1/games?player={host}", *[*paths(host, rival)][-2:]]
    for path in named:
        times = (f"{caller} {ms(time_of(caller, path, 21))}" for caller in ("stranger", "host"))
        yield path.replace(host, "HOST"), ", ".join(times)


def run_on(folder, archive):
    environ = {"RUMMY_SIGNING_KEY": PRIVATE_KEY, "RUMMY_OPERATOR_TOKEN": "operator"}
    environ |= {"RUMMY_RATE_LIMIT": "off", "RUMMY_LOG_LEVEL": "warning", "WEB_CONCURRENCY": "1"}
    with redis_server(folder) as url:
        with Server(folder, "api", REDIS_URL=url, **environ) as server:
            client = Client(server.port)
            host, rival = (client.post("/v1/players", {"name": "x"}) for _ in range(2))
        make_released_archive(archive, connect(url), listings(host["id"], rival["id"]))
        yield "upgrade from 0.2.0", f"{timed(ready_archive, archive, connect(url))[0]:.0f} s"
        ARCHIVES[url] = archive
        tokens = {"host": host["token"], "rival": rival["token"], "operator": "operator"}
        with Server(folder, "api", REDIS_URL=url, **environ) as server:
            yield from measure(server.port, tokens, host["id"], rival["id"])


def run(folder):
    with Postgres() as postgres:
        archives = {
            "sqlite": f"sqlite:///{folder}/big.sqlite",
            "postgresql": postgres.new_database(),
        }
        for kind, archive in archives.items():
            for label, figure in run_on(folder / kind, archive):
                yield f"{kind}, {label}", figure
