"""A page of 100 games over HTTP, among 10,000 listed games and among 100,000."""

from random import Random
from statistics import median

from sqlalchemy import text

from rummy_events import times
from rummy_events.archive.database import Database
from rummy_events.projections.catalogue import Catalogue
from rummy_events.projections.listing import Listing, Sitter
from rummy_events.store.connection import connect
from rummy_game.rulesets import RULESETS
from tests.benchmarks._tools import Client, ms, on_each_archive, timed
from tests.support.servers import ARCHIVES

START = "2026-01-01T00:00:00.000Z"
OTHERS = [f"{number:016x}" for number in range(2000)]


def listing(number, me):
    """`me` has a seat in one game of 20. One in 50 is waiting, and one in 80 is of a series."""
    rng, at = Random(number), times.later(START, 60 * number)
    people = [me if number % 20 == 0 else OTHERS[0], *rng.sample(OTHERS[1:], 3)]
    status, visibility = "finished" if number % 50 else "waiting", rng.choice(["public", "private"])
    seats = tuple(Sitter(each, None, False, rng.randrange(500)) for each in people)
    ruleset, series = rng.choice(list(RULESETS)), None if number % 80 else "Winter"
    brief = (rng.randbytes(8).hex(), 600, at, status, ruleset, {"target": 500}, visibility)
    return Listing(*brief, False, 120, people[0], seats, (0,), at, series=series)


def run(folder):
    for kind, url, api in on_each_archive(folder):
        database = Database(ARCHIVES[url], connect(url), patience=60)
        with api as server:
            client, stored = Client(server.port), 0
            me = client.get("/v1/players/me")["id"]
            queries = ["", "player=me", "status=waiting", "ruleset=gin", "series=Winter"]
            queries += [f"opponent={OTHERS[7]}", "until=2026-01-05", f"player={OTHERS[0]}"]
            for count in (10_000, 100_000):
                for first in range(stored, stored := count, 1000):
                    Catalogue(database).overwrite(
                        [listing(n, me) for n in range(first, first + 1000)]
                    )
                if kind == "postgresql":
                    database.run(
                        lambda db: db.execute(text("ANALYZE"))
                    )  # As autovacuum soon would.
                client.reconnect()
                pages = {
                    query.partition("=")[0] + "=" * ("0000" in query): median(
                        timed(client.get, f"/v1/games?{query}")[0] for _ in range(51)
                    )
                    for query in queries
                }
                yield f"{kind}, {count:,}", ", ".join(f"?{k} {ms(v)}" for k, v in pages.items())
