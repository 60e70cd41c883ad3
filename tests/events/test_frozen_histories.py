import copy
import json
import subprocess
import tarfile

import pytest

from rummy_events.store.errors import Damaged
from rummy_events.store.redis.connection import connect
from rummy_game.events import EVENT_TYPES
from rummy_proof.chain.records import canonical
from tests.support.api import Caller
from tests.support.databases import ledger_on
from tests.support.exports import report_on
from tests.support.histories import EVERY_HISTORY, FOLDER, HISTORIES, assert_holds_all_of, thaw
from tests.support.public_log import assert_has_every_game
from tests.support.servers import RUMMY, Server, clean_environ


@pytest.mark.parametrize("name", EVERY_HISTORY)
def test_a_frozen_game_folds_to_its_recorded_scores(name, redis, ledger, operator):
    history = HISTORIES[name]
    game = thaw(redis, history)
    view = operator.view(f"/v1/games/{game}")
    assert [seat["score"] for seat in view["seats"]] == history["scores"]
    assert (view["winners"], view["seq"]) == (history["winners"], len(history["entries"]))
    assert all(canonical(record.event) == record.data for record, *_ in ledger.history(game))
    assert report_on(operator.view(f"/v1/games/{game}/export")).findings == []


def test_every_kind_of_event_is_frozen_somewhere():
    kinds = {entry["type"] for history in HISTORIES.values() for entry in history["entries"]}
    assert kinds == set(EVENT_TYPES)


def test_a_frozen_backup_restores_its_players_refusals_and_dispute(quiet_url, make_app):
    subprocess.run(
        [*RUMMY, "restore", FOLDER / "disputed.backup"],
        env=clean_environ(REDIS_URL=quiet_url),
        check=True,
    )
    token = "rummy_ab69dda111b6a106_bf85e7aedaeb8d816bd7ece4c2fcbc502f967f531d839722"
    player, game = Caller(make_app(quiet_url), token), "/v1/games/60f60453c7317a34"
    assert [seat["name"] for seat in player.view(game)["seats"]] == ["Player 0", "Player 1"]
    assert [each["code"] for each in player.all_of(f"{game}/refusals")] == ["wrong_phase"]
    (dispute,) = player.all_of(f"{game}/disputes")
    assert dispute["claim"] == "Zoë says: it would not take my ace."
    assert (dispute["report"]["verdict"], dispute["rulings"][0]["outcome"]) == ("sound", "rejected")
    assert [each["ok"] for each in dispute["report"]["answers"][:3]] == [None, True, True]


def test_a_reshuffled_stock_in_another_order_is_damage(quiet_url):
    def reshuffles(history):
        return [n for n, x in enumerate(history["entries"]) if x["type"] == "stock_reshuffled"]

    history = copy.deepcopy(next(filter(reshuffles, HISTORIES.values())))
    entry = history["entries"][place := reshuffles(history)[0]]
    entry["private"] = json.dumps({"stock": json.loads(entry["private"])["stock"][::-1]})
    redis = connect(quiet_url)
    with pytest.raises(Damaged, match=f"event {place + 1} hides cards"):
        ledger_on(quiet_url).load(thaw(redis, history))


@pytest.mark.slow
def test_a_released_data_folder_opens_and_plays_on(tmp_path):
    with tarfile.open(FOLDER / "data-folder.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    left = json.loads((tmp_path / "left.json").read_text())
    with Server(tmp_path, RUMMY_RATE_LIMIT="off") as server:
        ada = Caller(server.url, left["token"])
        assert ada.all_of("/v1/keys") == [{"key": left["key"], "current": True}]
        assert {f"/v1/games/{each['id']}" for each in ada.all_of("/v1/games")} == set(left["games"])
        assert ada.view(left["dispute"])["report"]["verdict"] == "sound"
        operator = Caller(server.url, (server.data / "operator-token").read_text().strip())
        assert assert_has_every_game(operator) > 0
        for game, view in left["games"].items():
            assert_holds_all_of(view, ada.view(game))
            ada.play(game, until=lambda now, hand=view["hand"]: now["hand"] > hand)
            report = report_on(ada.view(f"{game}/export"), view["receipt"], keys=[left["key"]])
            assert report.verdict == "sound" and report.verified_through >= view["seq"] - 1
            assert [each.standing for each in report.receipts] == ["confirmed"]
