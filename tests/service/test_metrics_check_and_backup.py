import json
import stat

import pytest
from prometheus_client.parser import text_string_to_metric_families

from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller, seat_people
from tests.support.exports import report_on
from tests.support.histories import HISTORIES, thaw
from tests.support.servers import Server, complaint, eventually, rummy


def metrics(operator):
    families = text_string_to_metric_families(operator.get("/metrics").text)
    return {(each.name, *each.labels.values()): each.value for f in families for each in f.samples}


def test_metrics_add_up_over_processes_and_are_for_the_operator(server):
    operator = Caller(server.url, (server.data / "operator-token").read_text().strip())
    game, (mover, _) = seat_people(Caller(server.url), 2)
    refused = ("rummy_commands_total", "not_in_ruleset", "buy")
    before = metrics(operator).get(refused, 0)
    for _ in range(10):
        Caller(server.url, mover.token).command(game, "buy")
    assert metrics(operator)[refused] == before + 10
    assert ("rummy_request_seconds_count", "POST /v1/players", "201") in metrics(operator)
    assert (mover.get("/metrics").status, Caller(server.url).get("/metrics").status) == (403, 401)


def test_metrics_show_a_bot_turn_that_nobody_takes(make_app, quiet_url):
    operator = Caller(make_app(quiet_url), OPERATOR_TOKEN)
    assert metrics(operator)["rummy_oldest_owed_turn_seconds",] == 0
    operator.new_player().create(bots=["easy"] * 4)
    assert metrics(operator)["rummy_queue_depth", "turns"] == 1
    assert eventually(lambda: metrics(operator)["rummy_oldest_owed_turn_seconds",])


def test_each_request_is_one_json_line_with_its_id(server):
    ada = Caller(server.url).new_player()
    game = ada.create()
    assert (
        ada.get(game, headers={"X-Request-ID": "from-proxy"}).headers["X-Request-ID"]
        == "from-proxy"
    )
    assert len(ada.get(game, headers={"X-Request-ID": '"x\\'}).headers["X-Request-ID"]) == 16
    lines = [
        json.loads(each)
        for each in server.log.read_text().splitlines()
        if "Rummy is" not in each and "Its data" not in each
    ]
    (line,) = [each for each in lines if each.get("request_id") == "from-proxy"]
    assert (line["route"], line["status"]) == ("GET /v1/games/<game_id>", 200)
    assert (line["caller"], line["level"]) == (ada.id, "INFO") and game.endswith(line["game"])


@pytest.mark.slow
def test_check_audits_every_stored_game_and_names_a_bad_one(quiet_url):
    redis, count = connect(quiet_url), len(HISTORIES)
    for history in HISTORIES.values():
        thaw(redis, history)
    clean = rummy("check", REDIS_URL=quiet_url)
    assert (clean.returncode, clean.stdout) == (0, f"{count} of {count} games are in order.\n")
    redis.xdel(history["key"], "2-0")
    damaged = rummy("check", REDIS_URL=quiet_url)
    assert damaged.returncode == 1 and f"{history['game']} is damaged: event 2" in damaged.stdout


@pytest.mark.slow
def test_a_restore_hides_no_damage_and_an_interrupted_one_blocks_start_up(quiet_url, tmp_path):
    redis, history, file = connect(quiet_url), HISTORIES["straight-unfinished"], tmp_path / "backup"
    thaw(redis, history)
    redis.xdel(history["key"], f"{len(history['entries'])}-0")
    rummy("backup", file, REDIS_URL=quiet_url)
    redis.set("restoring", 1)
    assert "restore` again" in complaint("worker", REDIS_URL=quiet_url)
    assert "is missing" in rummy("restore", file, REDIS_URL=quiet_url).stdout
    assert not redis.exists("restoring")


def test_check_notices_a_game_that_has_vanished(make_app, quiet_url):
    ada = Caller(make_app(quiet_url)).new_player()
    connect(quiet_url).delete(keys.EVENTS(ada.view(ada.create())["id"]))
    assert "its record is gone" in rummy("check", REDIS_URL=quiet_url).stdout


@pytest.mark.slow
def test_a_backup_of_a_running_server_restores_under_a_new_key(tmp_path):
    file, elsewhere = tmp_path / "backup.gz", tmp_path / "elsewhere"
    with Server(tmp_path) as server:
        ada = Caller(server.url).new_player("Zoë")
        # Ada opens one of hands 2 to 5, so the game waits for her whatever the cards.
        game = ada.create(bots=["medium"] * 3, options={"target": None, "hands": 5})
        seated = ada.post(f"{game}/seats", {}, key="k").ok
        view = ada.play(game, until=lambda view: view["hand"] >= 2)
        dispute = ada.done(ada.post(f"{game}/disputes", {"hand": 1, "claim": "Hm."}))
        assert rummy("backup", file, "--data", server.data).returncode == 0
        assert "exists already" in complaint("backup", file, "--data", server.data)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "already holds" in complaint("restore", file, "--data", server.data)
    (tmp_path / "cut.gz").write_bytes(file.read_bytes()[:-9])
    assert "Cannot restore" in complaint(
        "restore", tmp_path / "cut.gz", "--data", elsewhere / "data"
    )

    assert rummy("restore", file, "--data", elsewhere / "data").returncode == 0
    with Server(elsewhere) as server:
        ada = Caller(server.url, ada.token)
        restored = ada.view(game)
        assert restored["receipt"]["key"] != view["receipt"]["key"]
        assert {**restored, "receipt": None} == {**view, "receipt": None}
        assert ada.post(f"{game}/seats", {}, key="k").ok["seq"] == seated["seq"]
        assert ada.all_of(f"{game}/disputes") == [dispute] and ada.all_of("/v1/games?turn=mine")
        keys = [ada.play(game)["receipt"]["key"], view["receipt"]["key"]]
        assert (
            report_on(ada.get(f"{game}/export").ok, view["receipt"], keys=keys).verdict == "sound"
        )
