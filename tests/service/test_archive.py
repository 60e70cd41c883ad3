"""Archived games. A caller cannot tell, and nothing is lost or rolled back."""

import signal
import subprocess

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, select, update

from rummy_events.games import packing
from rummy_events.games.metadata import REMATCH
from rummy_events.store.archive.tables import COPIES, REQUESTS, SCHEMA
from rummy_events.store.redis import keys, snapshots
from rummy_events.store.redis.archive_marks import ArchiveMarks
from rummy_events.store.redis.connection import connect
from rummy_proof import times
from rummy_service.launch.archive import ready_archive
from rummy_service.settings import CannotStart
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller, seat_people
from tests.support.databases import Postgres, ledger_on
from tests.support.exports import report_on
from tests.support.histories import EVERY_HISTORY, HISTORIES, thaw
from tests.support.servers import (
    ARCHIVES,
    RUMMY,
    Server,
    clean_environ,
    eventually,
    redis_server,
    worker,
)

CLAIM = {"hand": 1, "claim": "Hm."}


@pytest.fixture
def quiet_url(either_url):
    return either_url


@pytest.fixture
def services(travel):
    return travel.anyone.server.extensions["rummy"]


def in_redis(services, game):
    return bool(services.redis.exists(keys.EVENTS(game.rpartition("/")[2])))


def idle_game(travel, **more):
    game, people = seat_people(travel.anyone, 2, turn_seconds=None, **more)
    return game, *people


def rummy(*words, **environ):
    done = subprocess.run(
        [*RUMMY, *words], env=clean_environ(**environ), capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout + done.stderr


def test_the_revisions_make_exactly_todays_tables(services):
    assert (
        services.database.run(lambda db: compare_metadata(MigrationContext.configure(db), SCHEMA))
        == []
    )


@pytest.mark.parametrize("name", EVERY_HISTORY)
def test_every_frozen_game_packs_small_and_comes_back_the_same(name, store_url, redis):
    ledger, history = ledger_on(store_url), HISTORIES[name]
    steps = list(ledger.history(thaw(redis, history)))
    records = [step.record for step in steps]
    packed = packing.pack(records)
    opened, whole = (
        ledger.aggregate.unpack(history["game"], packed),
        [(x.record, x.after) for x in steps],
    )
    for since in (0, 260, 1, 250):
        assert list(opened.after(since)) == whole[since:]
    # The first event of each kind packs badly, and the games of later revisions are very short.
    fixed = 1100 if records[0].event.extended else 900
    assert len(packed) < fixed + 10 * len(records) + 70 * sum(
        b"signature" in x.data for x in records
    )


def test_every_route_answers_the_same_once_archived_and_redis_keeps_next_to_nothing(
    travel, services, quiet_url
):
    game, ada, bob = idle_game(travel, name="Friday", series="Winter")
    ada.command(game, "discard", card="AC")
    drawn = ada.command(game, "draw_stock", key="draw").ok
    bob.command(game, "resign")
    share = ada.post(f"{game}/shares").ok["share"]
    ada.delete(f"/v1/games/{ada.post(f'{game}/rematch').ok['id']}")
    with worker("disputes", quiet_url):
        dispute = f"/v1/disputes/{ada.done(ada.post(f'{game}/disputes', CLAIM, key='claim'))['id']}"
    ends = (
        "",
        "?at=5&seat=all",
        "/events?after=2",
        "/hands",
        "/hands/1",
        "/refusals",
        "/export",
        "/shares",
        "/disputes",
    )
    asks = [(ada, game + end) for end in ends] + [(travel.anyone, f"{game}?share={share}")]
    asks += [(ada, path) for path in (dispute, "/v1/games?series=Winter", "/v1/players/me/record")]
    asks += [(travel.operator, "/v1/disputes")]
    before = [caller.view(path) for caller, path in asks]

    travel.archive_quiet_games()
    left = [
        key.decode() for key in services.redis.keys("*") if key.startswith((b"game:", b"dispute"))
    ]
    assert {key.rpartition(":")[2] for key in left} == {"resting"} and all(
        services.redis.ttl(x) > 0 for x in left
    )
    assert services.redis.zcard(keys.DUE("archive")) == 0
    assert [caller.view(path) for caller, path in asks] == before
    services.redis.delete(*left)
    assert [caller.view(path) for caller, path in asks] == before
    assert ada.command(game, "draw_stock", key="draw").ok["events"] == drawn["events"]
    assert ada.post(f"{game}/disputes", CLAIM, key="claim").ok == ada.view(dispute)
    assert not in_redis(services, game)


def test_what_is_written_beside_an_archived_game_is_kept_when_it_is_archived_again(
    travel, services, quiet_url
):
    game, ada, bob = idle_game(travel, name="Friday")
    bob.command(game, "resign")
    share = ada.post(f"{game}/shares").ok["share"]
    with worker("disputes", quiet_url):
        travel.archive_quiet_games()
        dispute = ada.done(ada.post(f"{game}/disputes", CLAIM))
    assert dispute["report"]["verdict"] == "sound"
    path, ruling = f"/v1/disputes/{dispute['id']}", {"outcome": "upheld", "note": "Yes."}
    for write in (
        lambda: ada.delete(f"{game}/shares/{share}"),
        lambda: ada.send("PATCH", game, {"name": None}),
        lambda: ada.command(game, "draw_stock"),
        lambda: travel.operator.post(f"{path}/ruling", ruling, key="k"),
        lambda: travel.operator.post(f"{path}/ruling", ruling, key="k"),
    ):
        write()
        travel.archive_quiet_games()
        assert not in_redis(services, game) and not services.redis.keys("dispute*:events")
    assert travel.anyone.get(f"{game}?share={share}").status == 404
    assert ada.view(game)["name"] is ada.all_of("/v1/games")[0]["name"] is None
    assert [each["code"] for each in ada.all_of(f"{game}/refusals")] == ["game_not_playing"]
    assert [len(x["rulings"]) for x in travel.operator.all_of("/v1/disputes?ruled=true")] == [1]
    assert travel.operator.all_of("/v1/disputes") == []


def test_an_idle_game_plays_on_but_one_with_a_clock_stays(travel, services):
    ada, bob = travel.anyone.new_player(), travel.anyone.new_player()
    asked = {
        "ruleset": "gin",
        "turn_seconds": None,
        "players": [ada.id, bob.id],
        "practice": {"dealer": 1},
    }
    game = ada.post("/v1/games", asked, key="k").headers["Location"]
    ada.sit(game)
    bob.sit(game)
    timed, waiting = seat_people(travel.anyone, 2, turn_seconds=86_400)[0], ada.create()
    for mover, other in ((ada, bob), (bob, ada)):
        view = mover.view(game)
        travel.archive_quiet_games()
        assert [in_redis(services, each) for each in (game, timed, waiting)] == [False, True, True]
        assert [x["seq"] for x in mover.all_of("/v1/games?turn=mine")] == [view["seq"]]
        assert other.all_of("/v1/games?turn=mine") == []
        assert ada.post("/v1/games", asked, key="k").headers["Location"] == game
        assert mover.command(game, "pass").ok["events"][0]["prev"] == view["receipt"]["hash"]
    assert report_on(ada.view(f"{game}/export"), view["receipt"]).verdict == "sound"
    travel.now = times.later(travel.now, 86_400)
    services.store.copies.forget_old_requests()
    assert services.database.rows(select(REQUESTS)) == []


@pytest.mark.parametrize("meanwhile", ["move", "snapshot", "another archivist", "bad copy"])
def test_a_stream_stays_if_it_changes_or_its_copy_differs(travel, services, monkeypatch, meanwhile):
    game, ada, _ = idle_game(travel)
    game_id, archiver = ada.view(game)["id"], services.games.archiver
    put = services.store.copies.put

    def interfering(game_id, copy, earlier):
        if meanwhile == "move":
            ada.command(game, "draw_stock")
        elif meanwhile == "snapshot":
            services.redis.set(REMATCH(game_id), "next")
        elif meanwhile == "another archivist":
            ArchiveMarks(services.redis).begin(game_id, [])
        return put(
            game_id, copy._replace(metadata={}) if meanwhile == "bad copy" else copy, earlier
        )

    monkeypatch.setattr(services.store.copies, "put", interfering)
    steps = list(services.games.history(game_id))
    assert not archiver.archive([each.record for each in steps], steps[-1].after)
    view = ada.view(game)
    travel.archive_quiet_games()
    assert not in_redis(services, game) and ada.view(game) == view


def test_a_game_that_leaves_in_the_middle_of_a_read_is_read_whole(travel, services, monkeypatch):
    game, ada, _ = idle_game(travel)
    monkeypatch.setattr("rummy_events.store.redis.streams._PAGE", 2)
    history = services.games.history(ada.view(game)["id"])
    first = next(history)
    travel.archive_quiet_games()
    assert [first.record.seq, *(each.record.seq for each in history)] == [1, 2, 3, 4]


def test_an_old_copy_is_never_taken_for_the_head(travel, services, quiet_url):
    game, ada, _ = idle_game(travel)
    travel.archive_quiet_games()
    (old,) = services.database.rows(select(COPIES))
    receipt = ada.command(game, "draw_stock").ok["view"]["receipt"]
    travel.archive_quiet_games()
    services.database.run(lambda db: db.execute(update(COPIES).values(old._asdict())))
    for _ in ("with the mark of the later head", "with no mark"):
        assert (
            ada.get(game).problem
            == ada.command(game, "draw_stock").problem
            == (409, "game_damaged")
        )
        services.redis.delete(keys.ARCHIVE_MARK(receipt["game"]))
    with worker("disputes", quiet_url):
        report = ada.done(ada.post(f"{game}/disputes", {**CLAIM, "receipts": [receipt]}))["report"]
    assert {each["code"] for each in report["findings"]} == {"broken_chain", "contradicted_receipt"}


@pytest.mark.parametrize(
    "harm", [delete(COPIES), update(COPIES).values(events=b"\x01junk", version="x")]
)
def test_a_lost_or_spoilt_copy_is_damage_that_check_names(travel, services, quiet_url, harm):
    game, ada, bob = idle_game(travel)
    bob.command(game, "resign")
    travel.archive_quiet_games()
    services.database.run(lambda db: db.execute(harm))
    assert ada.get(game).problem == (409, "game_damaged")
    code, said = rummy("check", REDIS_URL=quiet_url)
    assert code == 1 and "is damaged" in said


def test_a_process_refuses_any_archive_but_its_stores_own(quiet_url, tmp_path, postgres):
    with redis_server(tmp_path / "other") as other:
        for store, archive, cause in [
            (quiet_url, ARCHIVES[other], "another store"),
            (other, ARCHIVES[quiet_url], "another store"),
            (quiet_url, f"sqlite:///{tmp_path}/typo.sqlite", "does not exist"),
            (quiet_url, postgres.new_database(), "is empty"),
            (quiet_url, postgres.new_database() + "typo", "does not exist"),
        ]:
            with pytest.raises(CannotStart, match=cause):
                ready_archive(archive, connect(store), may_be_down=True)
        connect(other).flushall()
        with pytest.raises(CannotStart, match=r"another store.*lost for good.*--keep-archive"):
            ready_archive(ARCHIVES[quiet_url], connect(other))


@pytest.mark.slow
def test_a_backup_holds_archived_games_and_restores_into_the_other_kind(
    travel, services, quiet_url, tmp_path, postgres, make_app
):
    (idle, ada, _), (over, cy, dee) = idle_game(travel, name="Idle"), idle_game(travel)
    dee.command(over, "resign")
    with worker("disputes", quiet_url):
        cy.done(cy.post(f"{over}/disputes", CLAIM))
    travel.archive_quiet_games()
    assert rummy("backup", tmp_path / "backup", REDIS_URL=quiet_url)[0] == 0
    asks = [
        (ada, idle),
        (cy, f"{over}/export"),
        (cy, f"{over}/disputes"),
        (ada, "/v1/games"),
        (cy, "/v1/games"),
    ]
    before = [caller.view(path) for caller, path in asks]

    other_kind = postgres.new_database() if ARCHIVES[quiet_url].startswith("sqlite") else None
    with redis_server(tmp_path / "new", other_kind) as url:
        assert rummy("restore", tmp_path / "backup", REDIS_URL=url)[0] == 0
        (app := make_app(url)).extensions["rummy"].receipt_signer.check()
        app.extensions["rummy"].log.mend()  # As a server does before it takes requests.
        after = [Caller(app, caller.token).view(path) for caller, path in asks]
        for each in (*before[:2], *after[:2]):
            del each["receipt"]["key"], each["receipt"]["signature"]
        # The log has a new id and a new key, and the same size and root.
        for export in (before[1], after[1]):
            export["log"]["checkpoint"] = export["log"]["checkpoint"].split("\n")[1:3]
        assert after == before
        assert Caller(app, ada.token).command(idle, "draw_stock").ok


@pytest.mark.slow
def test_a_store_takes_over_its_old_archive_only_if_told_and_keeps_what_that_has_since(
    travel, services, quiet_url, tmp_path
):
    (ends, ada, bob), (over, cy, dee), (lost, eve, _) = (idle_game(travel) for _ in range(3))
    dee.command(over, "resign")
    share = cy.post(f"{over}/shares").ok["share"]
    with worker("disputes", quiet_url):
        dispute = f"/v1/disputes/{cy.done(cy.post(f'{over}/disputes', CLAIM))['id']}"
    rummy("backup", file := tmp_path / "backup", REDIS_URL=quiet_url)
    bob.command(ends, "resign")
    cy.delete(f"{over}/shares/{share}")
    travel.operator.post(f"{dispute}/ruling", {"outcome": "upheld", "note": "Yes."})
    travel.archive_quiet_games()
    eve.command(lost, "resign")
    eve.create()
    services.redis.flushall()

    assert "another store" in rummy("restore", file, REDIS_URL=quiet_url)[1]
    assert rummy("restore", file, "--keep-archive", REDIS_URL=quiet_url)[0] == 0
    travel.archive_quiet_games()
    assert ada.view(ends)["winners"] == [0] and len(cy.view(dispute)["rulings"]) == 1
    assert travel.anyone.get(f"{over}?share={share}").status == 404
    assert [each["status"] for each in eve.all_of("/v1/games")] == ["playing"]
    assert not services.redis.keys("dispute*:events")


@pytest.mark.slow
def test_when_redis_has_gone_back_check_says_so_and_rebuild_takes_the_later_copies(
    travel, services, quiet_url
):
    archived, ada, _ = idle_game(travel)
    travel.archive_quiet_games()
    here, cy, dee = idle_game(travel)
    earlier = [
        snapshots.take(services.redis, key.decode()) for key in services.redis.keys("game:*")
    ]
    ada.command(archived, "draw_stock")
    dee.command(here, "resign")
    travel.archive_quiet_games()
    views = ada.view(archived), cy.view(here)
    services.redis.delete(*services.redis.keys("game:*"))
    for command in (command for each in earlier for command in each.commands()):
        services.redis.execute_command(*command)
    assert "0 of 2 games are in order" in rummy("check", REDIS_URL=quiet_url)[1]
    assert rummy("rebuild", REDIS_URL=quiet_url)[0] == 0
    assert (ada.view(archived), cy.view(here)) == views


def test_a_spoilt_dispute_hides_no_other(travel, services, quiet_url):
    game, ada, bob = idle_game(travel)
    bob.command(game, "resign")
    spoilt, whole = (ada.post(f"{game}/disputes", CLAIM).ok["id"] for _ in range(2))
    services.redis.xadd(keys.EVENTS(f"dispute:{spoilt}"), {"type": "ruling", "data": "x"}, "2-0")
    travel.archive_quiet_games()
    assert [each["id"] for each in travel.operator.all_of("/v1/disputes")] == [whole]
    code, said = rummy("check", REDIS_URL=quiet_url)
    assert code == 1 and f"dispute {spoilt} is damaged" in said and whole not in said


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_games_in_redis_play_on_while_the_database_is_down(tmp_path, how):
    environ = {"RUMMY_ARCHIVE_SECONDS": "1", "RUMMY_OPERATOR_TOKEN": OPERATOR_TOKEN}
    with (
        Postgres() as postgres,
        Server(tmp_path, DATABASE_URL=postgres.new_database(), **environ) as server,
    ):
        ada, redis = Caller(server.url).new_player(), connect(f"unix://{server.data}/redis.sock")
        receipt = ada.delete(archived := ada.create()).ok["receipt"]
        eventually(lambda: not redis.exists(keys.EVENTS(receipt["game"])))
        postgres.kill() if how == signal.SIGKILL else postgres.signal(how)
        game = ada.create(bots=["medium"] * 3, options={"target": 50}, name="Named")
        ada.sit(game)
        assert ada.play(game)["status"] == "finished"
        assert ada.done(ada.post(f"{game}/disputes", CLAIM))["report"]["verdict"] == "sound"
        lost = ada.post(f"{archived}/disputes", {**CLAIM, "receipts": [receipt]})
        assert lost.problem == ada.get("/v1/games").problem == (503, "store_unavailable")
        postgres.start() if how == signal.SIGKILL else postgres.signal(signal.SIGCONT)
        eventually(lambda: not redis.keys("game:*:events") and ada.get("/v1/games").status == 200)
        assert [x["status"] for x in ada.all_of("/v1/games")] == ["finished", "cancelled"]
