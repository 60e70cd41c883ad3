"""A database that is slow, locked, pooled or set up otherwise: a refusal or a 503, and no loss."""

import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import insert, select, text, update

from rummy_events.projections.figures import FIGURES
from rummy_events.store import errors
from rummy_events.store.archive.database import Database
from rummy_events.store.archive.pairing import pair
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_service.launch.archive import ready_archive
from rummy_service.settings import CannotStart
from tests.support.api import Caller, seat_people
from tests.support.databases import PgBouncer, Postgres
from tests.support.servers import ARCHIVES, Server, complaint, eventually, free_port, redis_server
from tests.support.time_travel import Travel

pytestmark = pytest.mark.slow

WRITE = insert(FIGURES).values(game="a", packed=b"")


@pytest.fixture
def new_store(quiet_url):
    """A Redis that has no archive yet."""
    (redis := connect(quiet_url)).delete(keys.ARCHIVE())
    return redis


@pytest.fixture
def open_archive(new_store):
    opened = []

    def open_it(url, timeout=2):
        ready_archive(url, new_store)
        opened.append(Database(url, new_store, timeout))
        return opened[-1]

    yield open_it
    for database in opened:
        database.close()


def execute(database, statement, timeout=None):
    database.run(lambda db: db.execute(statement), timeout)


def answers(database):
    try:
        database.check()
    except ArchiveUnavailable:
        return False
    return True


def sessions(url, condition="true"):
    others = "datname = current_database() AND pid != pg_backend_pid() AND usename IS NOT NULL"
    with psycopg.connect(url) as db:
        query = f"SELECT count(*) FROM pg_stat_activity WHERE {others} AND {condition}"
        return db.execute(query).fetchone()[0]


def file_of(url):
    return ARCHIVES[url].removeprefix("sqlite:///")


def test_a_wrong_query_is_logged_as_an_error_and_is_no_outage(either_url, make_app, caplog):
    ada = Caller(app := make_app(either_url)).new_player()
    database = app.extensions["rummy"].database
    execute(database, text("ALTER TABLE games RENAME COLUMN listing TO other"))
    game = ada.create()
    assert "A query of the archive failed" in caplog.text
    assert f"{game.rpartition('/')[2]} is left for the archivist to list" in caplog.text
    headers = {"Authorization": f"Bearer {ada.token}"}
    assert app.test_client().get("/v1/games", headers=headers).status_code == 500
    assert ada.get("/v1/players/me/record").status == 200


def test_a_rejected_row_is_never_quoted(either_url, caplog):
    with closing(Database(ARCHIVES[either_url], connect(either_url))) as database:
        with pytest.raises(errors.QueryFailed) as raised:
            execute(database, insert(FIGURES).values(game="a secret", packed=None))
        assert answers(database) and "a secret" not in caplog.text + str(raised.value)


def test_a_query_that_takes_too_long_is_stopped_in_the_database(either_url):
    url, count = ARCHIVES[either_url], "SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 60000000"
    with closing(Database(url, connect(either_url))) as database:
        with pytest.raises(ArchiveUnavailable):
            execute(database, text(f"WITH RECURSIVE n(x) AS ({count}) SELECT max(x) FROM n"), 0.1)
        assert answers(database)
    if url.startswith("postgres"):
        eventually(lambda: not sessions(url, "state = 'active'"), 3)


def test_a_locked_row_holds_no_connection_and_fails_no_other_query(postgres, open_archive):
    database = open_archive(url := postgres.new_database(), timeout=1)
    execute(database, WRITE)
    with psycopg.connect(url) as holder:
        holder.execute("SELECT * FROM figures FOR UPDATE")
        with pytest.raises(ArchiveUnavailable, match="locked"):
            execute(database, update(FIGURES).values(packed=b"x"))
        assert answers(database) and not sessions(url, "wait_event_type = 'Lock'")


def test_a_process_that_pauses_in_a_transaction_loses_its_locks(postgres, open_archive):
    url, has_lock, resume = postgres.new_database(), threading.Event(), threading.Event()
    paused, other = open_archive(url, timeout=30), open_archive(url, timeout=20)

    def pause(db):
        db.execute(WRITE)
        has_lock.set()
        resume.wait(30)

    with ThreadPoolExecutor() as threads:
        first = threads.submit(paused.run, pause)
        has_lock.wait(30)
        try:
            execute(other, WRITE)
        finally:
            resume.set()
        assert isinstance(first.exception(), ArchiveUnavailable)


def test_while_sqlite_is_locked_games_are_set_lists_are_read_and_processes_start(tmp_path):
    with Server(tmp_path, WEB_CONCURRENCY="1", RUMMY_RATE_LIMIT="off") as server:
        ada = Caller(server.url).new_player()
        with closing(sqlite3.connect(server.data / "archive.sqlite", timeout=30)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            assert ada.create() and ada.all_of("/v1/games") == []
            store = connect(f"unix://{server.data}/redis.sock")
            ready_archive(f"sqlite:///{server.data}/archive.sqlite", store)
        assert eventually(lambda: ada.all_of("/v1/games"))


def test_a_wait_for_sqlites_lock_is_spent_where_gevent_can_switch(quiet_url, monkeypatch):
    with (
        closing(Database(ARCHIVES[quiet_url], connect(quiet_url))) as database,
        closing(sqlite3.connect(file_of(quiet_url))) as holder,
    ):
        holder.execute("BEGIN IMMEDIATE")
        with monkeypatch.context() as patch:
            patch.setattr("time.sleep", lambda _: holder.in_transaction and holder.rollback())
            execute(database, WRITE)
        assert len(database.rows(select(FIGURES))) == 1


def test_sqlite_checkpoints_only_while_nobody_else_can_write(quiet_url):
    """Otherwise a version before 3.51.3 can corrupt the file."""
    path, could_write = file_of(quiet_url), []

    def on_statement(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(path, timeout=0)) as other:
                try:
                    could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    def write(db):
        db.connection.driver_connection.set_trace_callback(on_statement)
        db.execute(insert(FIGURES).values(game=str(number), packed=bytes(1_000_000)))

    with closing(Database(ARCHIVES[quiet_url], connect(quiet_url))) as database:
        assert database.rows(text("PRAGMA wal_autocheckpoint")) == [(0,)]
        for number in range(30):  # noqa: B007
            database.run(write)
        assert could_write == [False] * 3 and Path(f"{path}-wal").stat().st_size <= 8_000_000


def test_a_first_start_waits_for_another_that_has_the_new_file_locked(new_store, tmp_path):
    """SQLite does not wait by itself when it switches to its write-ahead log."""
    path = tmp_path / "new.sqlite"
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        (timer := threading.Timer(0.3, other.rollback)).start()
        try:
            pair(f"sqlite:///{path}", new_store)
        finally:
            timer.join()
    with closing(Database(f"sqlite:///{path}", new_store)) as database:
        assert database.rows(text("PRAGMA journal_mode")) == [("wal",)]


def test_too_old_a_sqlite_is_refused(new_store, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CannotStart, match=r"SQLite 3\.34\.1, and 3\.35 or later"):
        ready_archive(f"sqlite:///{tmp_path}/new.sqlite", new_store)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_is_not_utf8_is_refused(postgres, new_store, encoding):
    url = postgres.new_database(f"TEMPLATE template0 ENCODING '{encoding}'")
    with pytest.raises(CannotStart, match=f"its encoding is {encoding}"):
        ready_archive(url, new_store, may_be_down=True)
    assert not new_store.exists(keys.ARCHIVE())


def test_a_database_that_never_syncs_is_refused(new_store):
    with Postgres(fsync="off") as postgres, pytest.raises(CannotStart, match="fsync = off"):
        ready_archive(postgres.new_database(), new_store)


def test_the_databases_own_defaults_change_nothing(postgres, open_archive):
    url = postgres.new_database()
    defaults = {
        "client_encoding": ("LATIN1", "UTF8"),
        "default_transaction_isolation": ("serializable", None),
        "synchronous_commit": ("off", "on"),
        "statement_timeout": ("1h", "2s"),
    }
    with psycopg.connect(url) as db:
        for name, (value, _) in defaults.items():
            db.execute(f"ALTER DATABASE {url.rpartition('/')[2]} SET {name} = '{value}'")
    database = open_archive(url)
    assert database.rows(text("SHOW transaction_isolation")) == [("read committed",)]
    for name, (_, used) in defaults.items():
        assert used is None or database.rows(text(f"SHOW {name}")) == [(used,)]


def test_a_game_survives_a_crash_of_a_database_that_commits_lazily(tmp_path, make_app, monkeypatch):
    with (
        Postgres(synchronous_commit="off", wal_writer_delay="10s") as postgres,
        redis_server(tmp_path / "store", postgres.new_database()) as url,
    ):
        travel = Travel(app := make_app(url), monkeypatch)
        game, (ada, bob) = seat_people(Caller(app), 2)
        bob.command(game, "resign")
        travel.archive_quiet_games()
        assert not connect(url).keys("game:*:events")
        postgres.kill()
        postgres.start()
        assert Caller(make_app(url), ada.token).view(game)["winners"] == [0]


def test_a_url_may_name_several_hosts(postgres, open_archive):
    url = postgres.new_database().replace("@", f":a,b/c@127.0.0.1:{free_port()},")
    assert answers(open_archive(f"{url}?application_name=mine"))


def test_a_process_opens_four_connections_at_most(postgres, open_archive):
    database = open_archive(url := postgres.new_database(), timeout=20)
    with ThreadPoolExecutor(12) as threads:
        list(threads.map(database.rows, [text("SELECT pg_sleep(0.1)")] * 12))
    assert sessions(url) <= 4


def test_lists_and_archived_games_work_behind_pgbouncer(postgres, tmp_path, make_app, monkeypatch):
    with (
        PgBouncer(postgres) as pooler,
        redis_server(tmp_path / "store", pooler.in_front_of(postgres.new_database())) as url,
    ):
        travel = Travel(app := make_app(url), monkeypatch)
        game, (ada, bob) = seat_people(Caller(app), 2)
        bob.command(game, "resign")
        travel.archive_quiet_games()
        callers = [Caller(make_app(url), ada.token) for _ in range(3)]
        with ThreadPoolExecutor(3) as threads:
            paths = ["/v1/games", game] * 10
            statuses = threads.map(lambda who: {who.get(x).status for x in paths}, callers)
            assert list(statuses) == [{200}] * 3
        with psycopg.connect(ARCHIVES[url]) as other:
            assert other.execute("SHOW statement_timeout").fetchone() == ("0",)


def test_an_archive_that_is_swapped_under_an_open_connection_is_refused(either_url):
    with closing(Database(ARCHIVES[either_url], connect(either_url))) as database:
        execute(database, text("UPDATE identity SET id = 'other'"))
        with pytest.raises(ArchiveUnavailable, match="another archive"):
            execute(database, WRITE)


def test_a_database_that_hangs_behind_a_pooler_holds_up_no_command(tmp_path):
    with (
        Postgres() as postgres,
        PgBouncer(postgres) as pooler,
        redis_server(tmp_path / "store", pooler.in_front_of(postgres.new_database())) as url,
    ):
        postgres.signal(signal.SIGSTOP)
        assert "does not answer" in complaint("check", REDIS_URL=url)
