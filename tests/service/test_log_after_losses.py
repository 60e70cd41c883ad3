"""No id of the log ever has two trees that disagree, and no game has two entries."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import delete, update

from rummy_events.log.tables import LOG, LOG_NODES, Row
from rummy_events.store.archive.tables import COPIES
from rummy_events.store.redis.connection import connect
from rummy_game import lobby
from tests.conftest import OPERATOR_TOKEN
from tests.service.test_key_change_after_data_loss import answered, log_of, store
from tests.support.api import Caller
from tests.support.databases import stores_on
from tests.support.exports import KEY, report_on
from tests.support.public_log import entry_for, read_log, resigned, rule
from tests.support.ratings import duel
from tests.support.servers import ARCHIVES, Server, eventually, redis_server, rummy

__all__ = ["store"]

pytestmark = pytest.mark.slow

BOARD = "/v1/leaderboard?ruleset=basic"


def go_back_to(size, store):
    store.kill()
    with log_of(store.folder).open("r+b") as file:
        file.truncate(size)
    store.start()


def mend(url):
    """What an archivist does within a second."""
    stores = stores_on(url)
    stores.log.mend()
    while stores.ratings.catch_up():
        pass


def test_a_lost_end_leaves_the_log_and_the_ratings_and_the_game_ends_again(make_app, store):
    anyone = Caller(make_app(store.url))
    ada, bob = anyone.new_player(), anyone.new_player()
    kept = ada.view(duel(ada, bob, visibility="public"))
    board = ada.all_of(BOARD)
    game = ada.create("basic", seats=2, rated=True, visibility="public")
    assert ada.sit(game).ok and bob.sit(game).ok
    size = log_of(store.folder).stat().st_size
    lost = ada.command(game, "resign").ok["view"]
    assert rule(Caller(ada.server, OPERATOR_TOKEN), kept, "void").ok
    origin, entries = read_log(ada)
    assert entries == [entry_for(kept), entry_for(lost), entry_for(kept, "void")]

    go_back_to(size, store)
    assert answered(ada, game)["status"] == "playing"
    assert ada.get("/v1/log/checkpoint").status == 503
    mend(store.url)
    assert ada.all_of(BOARD) == board
    again = bob.command(game, "resign").ok["view"]
    new_origin, entries = read_log(ada)
    assert new_origin != origin and entries == [entry_for(kept), entry_for(again)]
    mend(store.url)
    assert read_log(ada)[0] == new_origin


def test_an_end_that_nobody_signed_for_is_noticed_too(make_app, store):
    ada = Caller(make_app(store.url)).new_player()
    game = ada.create(visibility="public")
    mend(store.url)
    size = log_of(store.folder).stat().st_size
    stores_on(store.url).games.write(game[-16:], lambda head: lobby.expire(head.state))
    origin, (lost,) = read_log(ada)
    go_back_to(size, store)
    answered(ada, game)
    again = ada.delete(game).ok
    assert len(ada.all_of("/v1/keys")) == 1
    mend(store.url)
    new_origin, entries = read_log(ada)
    assert new_origin != origin and entries == [entry_for(again)] != [lost]


def test_an_archive_that_goes_back_in_time_is_not_signed_under_its_old_id(
    make_app, quiet_url, tmp_path
):
    def copy(source, target):
        with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
            one.backup(other)

    ada, file = Caller(make_app(quiet_url)).new_player(), ARCHIVES[quiet_url].partition(":///")[2]
    views, origins = [resigned(ada)], set()
    mend(quiet_url)
    copy(file, tmp_path / "earlier")
    for _ in range(2):
        views.append(resigned(ada))
        origins.add(read_log(ada)[0])
        copy(tmp_path / "earlier", file)
        # The tree grows past the size that was signed, with other entries.
        views += [resigned(ada), resigned(ada)]
        assert ada.get("/v1/log/checkpoint").status == 503
        mend(quiet_url)
        origin, entries = read_log(ada)
        assert origin not in origins and sorted(entries) == sorted(map(entry_for, views))


def test_restarts_rotations_and_rebuilds_keep_the_id_and_a_deleted_games_entry(tmp_path):
    server = Server(tmp_path, RUMMY_ARCHIVE_SECONDS="1").start()
    ada = Caller(server.url).new_player()
    views = [resigned(ada), resigned(ada)]
    before = read_log(ada)
    server.kill_everything()
    assert rummy("rotate-key", "--data", server.data).returncode == 0
    with server:
        assert read_log(ada) == before == (before[0], list(map(entry_for, views)))
        redis = connect(f"unix://{server.data}/redis.sock")
        eventually(lambda: not redis.keys("game:*:events"))
        with closing(sqlite3.connect(server.data / "archive.sqlite")) as db, db:
            for table, key in (("copies", "game"), ("games", "id")):
                db.execute(f"DELETE FROM {table} WHERE {key} = ?", [views[0]["id"]])
    for command in ("rebuild", "check"):
        done = rummy(command, "--data", server.data)
        assert done.returncode == 1 and views[0]["id"] in done.stdout
    with server:
        assert read_log(ada) == before


@pytest.mark.parametrize("keeps_archive", [False, True])
def test_a_restore_goes_on_from_what_is_left(travel, make_app, quiet_url, tmp_path, keeps_archive):
    ada, bob = travel.anyone.new_player(), travel.anyone.new_player()
    first, second = resigned(ada), ada.view(duel(ada, bob))
    assert rule(travel.operator, first, "void").ok
    third, board = resigned(ada), ada.all_of(BOARD)
    left = [entry_for(first), entry_for(second), entry_for(first, "void"), entry_for(third)]
    assert rummy("backup", tmp_path / "backup", REDIS_URL=quiet_url).returncode == 0
    archived = resigned(ada)
    travel.archive_quiet_games()
    duel(bob, ada)
    origin, entries = read_log(ada)
    assert entries[:5] == [*left, entry_for(archived)]

    with redis_server(tmp_path / "new") as url:
        if keeps_archive:
            connect(url).flushall()
            ARCHIVES[url] = ARCHIVES[quiet_url]
            left.append(entry_for(archived))
        words = ["--keep-archive"] if keeps_archive else []
        done = rummy("restore", tmp_path / "backup", *words, REDIS_URL=url)
        assert done.returncode == 0, done.stdout + done.stderr
        ada = Caller(make_app(url), ada.token)
        assert ada.view(f"/v1/games/{first['id']}")["ruled"] == {"type": "void"}
        mend(url)
        new_origin, entries = read_log(ada)
        assert new_origin != origin and entries == left and ada.all_of(BOARD) == board


@pytest.mark.parametrize(
    "harm",
    [
        delete(LOG).filter_by(position=0),
        update(LOG).filter_by(position=0).values(seq=1),
        delete(LOG_NODES),
    ],
)
def test_a_damaged_log_gives_no_wrong_proof_and_a_rebuild_starts_it_again(travel, quiet_url, harm):
    ada, services = travel.anyone.new_player(), travel.anyone.server.extensions["rummy"]
    views = [resigned(ada), resigned(ada)]
    services.log.storage.append([Row(f"{x:016x}", 9, bytes(32), False) for x in range(520)])
    origin, export = read_log(ada)[0], f"/v1/games/{views[1]['id']}/export"
    services.database.run(lambda db: db.execute(harm))
    assert "log" not in ada.view(export) and ada.get("/v1/exports").text.count("\n") >= 1
    assert "under a new id" in rummy("rebuild", REDIS_URL=quiet_url).stderr
    new_origin, entries = read_log(ada)
    assert new_origin != origin and sorted(entries) == sorted(map(entry_for, views))
    assert report_on(ada.view(export), keys=[KEY]).logged == entries.index(entry_for(views[1]))


@pytest.mark.parametrize("harm", [delete(LOG), update(LOG).values(seq=1), delete(COPIES)])
def test_check_names_a_log_that_was_changed_by_hand(travel, quiet_url, harm):
    resigned(travel.anyone.new_player())
    travel.archive_quiet_games()
    assert rummy("check", REDIS_URL=quiet_url).returncode == 0
    travel.anyone.server.extensions["rummy"].database.run(lambda db: db.execute(harm))
    done = rummy("check", REDIS_URL=quiet_url)
    assert done.returncode == 1 and ("public log" in done.stdout) == (harm.table is LOG)
