"""A real game's place in the log and its ruling, in every report on it."""

import json

import pytest
from click.testing import CliRunner

from rummy_service.cli.main import main
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller, seat_people
from tests.support.exports import KEY
from tests.support.servers import eventually


def ruled_game(app, **table):
    game, (ada, _) = seat_people(Caller(app), 2, **table)
    assert ada.command(game, "resign").ok
    ruling = {"effect": {"type": "void"}, "note": "A test."}
    assert Caller(app, OPERATOR_TOKEN).post(f"{game}/rulings", ruling).ok
    return game, ada, eventually(lambda: "log" in (file := ada.get(f"{game}/export").ok) and file)


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_replays_disputes_and_verify_agree(visibility, app, tmp_path):
    game, ada, file = ruled_game(app, visibility=visibility)
    (path := tmp_path / "game.json").write_text(json.dumps(file))
    words = ["verify", str(path), "--key", KEY]
    jobs = [
        ada.post("/v1/replays", {"game": file["receipt"]["game"]}),
        ada.post("/v1/replays", file),
        ada.post("/v1/replays", {"export": dict(reversed(file.items()))}),
        ada.post(f"{game}/disputes", {"hand": 1, "claim": "Why is it void?"}),
    ]
    reports = [ada.done(job)["report"] for job in jobs]
    reports.append(json.loads(CliRunner().invoke(main, [*words, "--json"]).stdout))
    expected = "sound", file["log"]["index"], file["rulings"]
    assert [(x["verdict"], x["logged"], x["rulings"]) for x in reports] == [expected] * 5
    told = CliRunner().invoke(main, words).stdout
    assert f"at index {file['log']['index']}." in told
    assert told.count("that the game is void. That is the operator's word.") == 1


def test_an_upload_with_a_wrong_proof_is_faulty_and_is_another_request(app):
    _, ada, file = ruled_game(app)
    assert ada.post("/v1/replays", file, key="once").ok
    file["log"]["index"] += 1
    assert ada.post("/v1/replays", file, key="once").problem[1] == "idempotency_key_reused"
    report = ada.done(ada.post("/v1/replays", file))["report"]
    assert ([x["code"] for x in report["findings"]], report["logged"]) == (["bad_log"], None)
