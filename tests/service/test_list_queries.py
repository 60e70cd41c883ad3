"""Every list is right, and the work of each query follows the size of its answer."""

import re
from collections import Counter, defaultdict
from contextlib import closing, contextmanager
from dataclasses import asdict
from functools import partial
from itertools import product
from operator import methodcaller
from random import Random

import msgspec
import pytest
from msgspec.structs import replace
from sqlalchemy import Engine, delete, event, insert, select, text

from rummy_events.log.tables import LOG, Row
from rummy_events.projections.dispute_index import DISPUTE_INDEX
from rummy_events.projections.game_index import GameIndex
from rummy_events.projections.lists import LISTS
from rummy_events.projections.rating_tables import RATINGS, RESULTS
from rummy_events.projections.search import Search
from rummy_events.projections.totals import TOTALS
from rummy_events.store.archive.database import Database
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis.connection import connect
from rummy_game.results import Result
from rummy_proof import times
from rummy_proof.log.tiles import Tile
from rummy_service.launch.archive import ready_archive
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller
from tests.support.listings import START, made_up, make_released_archive
from tests.support.ratings import ended
from tests.support.servers import ARCHIVES

PEOPLE = ["ada", "bob", "cy", "dee"]
STATUSES = ["waiting", "playing", "finished", "finished", "cancelled"]


@pytest.fixture
def database(either_url):
    with closing(Database(ARCHIVES[either_url], connect(either_url), timeout=30)) as database:
        yield database


@pytest.fixture
def empty_archive(either_url, tmp_path, request):
    is_sqlite = ARCHIVES[either_url].startswith("sqlite")
    sqlite = f"sqlite:///{tmp_path}/released.sqlite"
    return sqlite if is_sqlite else request.getfixturevalue("postgres").new_database()


def drawn_games(seed, count=60):
    """Each seed gives the same ids, with other people, series and results."""
    rng = Random(seed)
    for number in range(count):
        people, seated = rng.sample(PEOPLE, rng.randint(1, 4)), rng.randint(0, 3)
        yield made_up(
            number,
            rng.choice(PEOPLE),
            [*people[:seated], None],
            invited=tuple(people[seated : seated + 1]),
            status=rng.choice(STATUSES),
            ruleset=rng.choice(["gin", "basic"]),
            public=rng.random() < 0.4,
            series=rng.choice([None, "Winter", "Winter", "Зима"]),
            practice=rng.random() < 0.2,
            stopped_by=rng.choice([None, None, None, "host"]),
        )


def is_seen(game, viewer):
    return viewer is None or game.visibility == "public" or viewer in game.members


def matches(game, search):
    return (
        is_seen(game, search.seen_by)
        and search.member in (None, *game.members)
        and search.opponent in (None, *game.players)
        and game.status in (search.statuses or STATUSES)
        and search.ruleset in (None, game.ruleset)
        and search.series in (None, game.series)
        and (search.since or "") <= game.created_at < (search.until or "9")
    )


def stored_rows(database):
    return [sorted(map(tuple, database.rows(select(x)))) for x in (LISTS, TOTALS)]


@pytest.fixture
def games(database):
    """Each has replaced an earlier listing that was quite unlike it."""
    for listing in (*drawn_games(1), *(games := list(drawn_games(2)))):
        GameIndex(database, None, None).put(listing)
    return games


@pytest.mark.slow
def test_every_search_finds_what_a_scan_of_all_games_does(database, games):
    rng, game_index, found_some = Random(0), GameIndex(database, None, None), 0
    for asked in product(
        [None, "", "ada"],
        [None, "ada", "bob"],
        [None, "ada", "bob", "cy"],
        [(), ["finished"], ["waiting", "playing"]],
        [None, "gin"],
        [None, "Winter"],
    ):
        since, until = (rng.choice([None, times.later(START, x)]) for x in (5, 25))
        search = Search(*asked, since, until)
        expected = [each for each in games if matches(each, search)]
        expected.sort(key=lambda each: each.place, reverse=True)
        found = list(game_index.find(search, page=7))
        assert found == expected, asdict(search)
        if found:
            found_some += 1
            rest = game_index.find(search, found[0].place)
            assert list(rest) == expected[1:]
    assert found_some > 250


def test_totals_are_what_a_count_of_all_games_gives(database, games):
    game_index = GameIndex(database, None, None)
    for host, viewer in product(PEOPLE, [None, "", *PEOPLE]):
        seen = [x for x in games if (x.host, x.series) == (host, "Winter") and is_seen(x, viewer)]
        points = Counter()
        for seat in (seat for x in seen if x.has_a_result for seat in x.seats if seat.player):
            points[seat.player] += seat.score
        standings = game_index.standings(host, "Winter", viewer)
        assert {player: total.points for player, total in standings.players.items()} == points
        whole = [x for x in games if (x.host, x.series) == (host, "Winter")]
        counted = [x for x in whole if x.has_a_result and x.players]
        assert standings.is_complete == all(x in seen for x in counted)
        assert standings.rulesets == {x.ruleset for x in counted if x in seen}
        stopped = {x.id for x in seen if x.status == "finished" and not x.practice and x.stopped_by}
        assert {x.id for x in game_index.stopped(host, "Winter", viewer, 2)} == stopped
    for player in PEOPLE:
        played = [x for x in games if x.has_a_result and player in x.players]
        won = Counter(x.ruleset for x in played if x.seats[0].player == player)
        record = game_index.record(player)
        assert {k: x.played for k, x in record.items()} == Counter(x.ruleset for x in played)
        assert Counter({k: x.won for k, x in record.items()}) == won
        assert game_index.open_games(player, 5) == sum(player in x.busy for x in games)
    before = stored_rows(database)
    game_index.put(replace(games[0], seq=1, status="waiting"))
    game_index.overwrite(games)
    game_index.finish_rebuild()
    assert stored_rows(database) == before


def test_an_upgrade_gives_the_same_lists_and_totals(database, games, either_url, empty_archive):
    make_released_archive(empty_archive, store := connect(either_url), games)
    with closing(Database(empty_archive, store)) as upgraded:
        with pytest.raises(ArchiveUnavailable, match="tables are old"):
            upgraded.check()
        ready_archive(empty_archive, store)
        assert stored_rows(upgraded) == stored_rows(database)


@contextmanager
def queries():
    """Every statement that reads or changes rows, with its parameters."""
    found = []

    def note(connection, cursor, statement, parameters, context, is_many):
        # Every transaction reads `identity`, and a thread of the app reads `witnessed` at any time.
        is_routine = "identity" in statement or "witnessed" in statement
        if statement.startswith(("SELECT", "UPDATE", "DELETE")) and not is_routine:
            found.append((statement, parameters[0] if is_many else parameters))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield found
    finally:
        event.remove(Engine, "before_cursor_execute", note)


def work_of(statement, parameters, db):
    """About how many rows the database handles for it."""
    if db.dialect.name == "sqlite":
        steps = []
        db.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 10)
        db.exec_driver_sql(statement, parameters).all()
        return len(steps)

    def rows(node):
        own = node["Actual Rows"] + sum(v for k, v in node.items() if k.startswith("Rows Removed"))
        # Entries that an index rejects by itself show only as pages read.
        pages = node["Shared Hit Blocks"] + node["Shared Read Blocks"]
        return max([own * node["Actual Loops"], pages, *map(rows, node.get("Plans", []))])

    explain = f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {statement}"
    return rows(db.exec_driver_sql(explain, parameters).scalar()[0]["Plan"])


@pytest.mark.slow
def test_no_list_works_through_the_games_of_a_busy_host(either_url, empty_archive, make_app):
    anyone = Caller(make_app(either_url))
    host, rival, ada = (anyone.new_player() for _ in range(3))
    pairs = [(host.id, ada.id), (rival.id, ada.id), (host.id, "bob"), ("cy", "dee")]
    games = (
        made_up(n, pair[0], pair, series="Winter", public=pair[0] == "cy")
        for n, pair in enumerate(pairs * 2000)
    )
    make_released_archive(empty_archive, store := connect(either_url), games)
    ready_archive(empty_archive, store)
    app = make_app(either_url, DATABASE_URL=empty_archive)
    database = app.extensions["rummy"].database
    paths = [f"/v1/standings?host={host.id}&series=Winter", f"/v1/players/{host.id}/record"]
    filters = [f"player={host.id}", f"opponent={rival.id}", "status=waiting", "ruleset=basic"]
    filters += ["series=Spring", "until=2026-01-01T00:00:10Z"]
    for chosen in product(*(["", f"&{each}"] for each in filters)):
        paths.append("/v1/games?limit=5" + "".join(chosen))
    asks = list(product([None, host.token, ada.token, OPERATOR_TOKEN], paths))
    for token, path in [*asks, (ada.token, "/v1/games?turn=mine")]:
        with queries() as asked:
            Caller(app, token).view(path)
        work = sum(database.run(partial(work_of, *each)) for each in asked)
        assert asked and work < 400, path


def plan_of(statement, parameters, db):
    explain = "EXPLAIN QUERY PLAN" if db.dialect.name == "sqlite" else "EXPLAIN (COSTS OFF)"
    return [row[-1].strip() for row in db.exec_driver_sql(f"{explain} {statement}", parameters)]


def every_query(stores, database):
    disputes = stores.dispute_index
    result = msgspec.json.encode(Result.of(ended("gin", 1, 2, winners=(1,))))
    fill(database, RESULTS, [{"hash": b"a", "packed": result}])
    with queries() as asked:
        for listing in (*drawn_games(1, 9), *drawn_games(2, 9)):
            stores.game_index.put(listing)
        stores.game_index.put(made_up(10, "ada", ["ada"]))
        next(stores.game_index.find(Search("ada", "bob")))
        stores.game_index.open_games("ada", 5)
        stores.game_index.standings("ada", "Winter", "bob")
        stores.figures.newest("ada", 5)
        log = stores.log.storage
        log.append([Row("a", 9, b"a", True), Row("ruling:a", 1, b"a", True, "void")])
        log.append([Row(f"g{number}", 9, b"b", True) for number in range(256)])
        for level in (0, 1):
            log.hashes(log.head(), Tile(level, 0, 1))
        for end in (1, 200):
            list(stores.log_order.find(Search("ada"), 0, end))
        stores.ratings.catch_up()
        stores.ratings.of_player("ada")
        stores.ratings.best("gin", (100, "ada"), 5)
        stores.store.copies.get("a")
        stores.store.copies.forget_old_requests()
        disputes.of_game("a")
        disputes.of_games({"a", "b"})
        disputes.maybe_of_player("ada")
        disputes.queue(ruled=False, after="a", count=5)
    return dict(asked)


def fill(database, table, rows):
    database.run(lambda db: db.execute(insert(table), rows))


ALIKE = {
    DISPUTE_INDEX: ("id", {"game": "a", "player": "ada", "is_ruled": False}),
    LOG: ("position", {"stream": "a", "seq": 1, "hash": b"", "is_public": True}),
    RATINGS: (
        "player",
        {"ruleset": "basic", "standing": 0, "mu": 0, "sigma": 0, "games": 1, "opponents": b"{}"},
    ),
}
"""Of each table with several indexes: a column that must differ, and values for the rest."""


def test_every_query_follows_one_index_whatever_the_statistics_say(either_url, make_app, database):
    """Statistics mislead most when they were taken of a few rows that were all alike."""
    asked = every_query(make_app(either_url).extensions["rummy"], database)
    # The filter that is allowed is applied to one row.
    wasteful = re.compile(r"^SCAN (?!anon|\()|Seq Scan|^Filter: (?!.played = 0)")
    indexes = defaultdict(set)
    for count in (0, 1, 500):
        for table, (unique, row) in ALIKE.items():
            database.run(methodcaller("execute", delete(table)))
            if count:
                fill(
                    database,
                    table,
                    [{**row, unique: table.c[unique].type.python_type(n)} for n in range(count)],
                )
        if ARCHIVES[either_url].startswith("postgres"):  # SQLite takes none unless it is told to.
            database.run(lambda db: db.execute(text("ANALYZE")))
        for statement, values in asked.items():
            plan = database.run(partial(plan_of, statement, values))
            has_one_row = "log_head" in statement or "rated_through" in statement
            assert has_one_row or not any(map(wasteful.search, plan)), plan
            indexes[statement].add(frozenset(re.findall(r"(?:using|INDEX) (\w+)", " ".join(plan))))
    assert len(indexes) > 15 and [x for x, used in indexes.items() if len(used) > 1] == []
