"""Archived games of `straight`, with people's timings: their size, and the time to open one."""

from itertools import groupby
from random import Random
from statistics import median

from sqlalchemy import text

from rummy_events.store.archive.database import Database
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.streams import Streams
from rummy_workers.archivist import Archivist
from tests.benchmarks._tools import Client, ms, on_each_archive, timed
from tests.support.databases import stores_on
from tests.support.servers import ARCHIVES
from tests.support.signing import Dealt

GAMES = 100
SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


def played(seed, seats):
    """Each of four people, out of forty, takes a few seconds for a move."""
    rng = Random(seed)
    dealt = Dealt("straight", seats, seed=seed, game=rng.randbytes(8).hex(), visibility="public")
    dealt.names = [Random(each).randbytes(8).hex() for each in rng.sample(range(40), 4)]
    dealt.start()
    while dealt.table.status == "playing":
        dealt.wait(round(rng.lognormvariate(1, 0.8), 3)).step()
    return dealt.records


def archive(url, games):
    redis, store = connect(url), stores_on(url).store
    for records in games:
        for _, batch in groupby(records, lambda record: record.last):
            Streams(redis).append(list(batch), None)
        store.archivist_schedule.expect(records[0].stream, 0, records[0].at)
    archivist = Archivist(store, 1)
    while archivist.sweep():
        pass
    assert not list(store.streams.ids())


def run(folder):
    plain = [played(seed, "pppp") for seed in range(2 * GAMES)]
    signed = [played(seed, "ssss") for seed in range(2 * GAMES, 3 * GAMES)]
    for kind, url, api in on_each_archive(folder):
        database, sizes = Database(ARCHIVES[url], connect(url)), []
        # The first hundred pay for each table's first pages.
        for games in (plain[:GAMES], plain[GAMES:], signed):
            archive(url, games)
            sizes.append(database.rows(text(SIZE[kind]))[0][0])
        each = (sizes[1] - sizes[0]) / sum(map(len, plain[GAMES:]))
        moves = sum(b'"signed"' in record.data for records in signed for record in records)
        more = (sizes[2] - sizes[1] - each * sum(map(len, signed))) / moves
        yield (
            f"{kind}, all tables and indexes",
            f"{each:.1f} bytes an event, and {more:.0f} for a signed move",
        )
        with api as server:
            client = Client(server.port)
            near = [records[0].stream for records in plain if 550 < len(records) < 700]
            opened = [timed(client.get, f"/v1/games/{game}")[0] for game in near]
        yield (
            f"{kind}, opening {len(near)} games of 550 to 700 events",
            f"median {ms(median(opened))}",
        )
