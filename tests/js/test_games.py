"""The JavaScript client in Node, against the real server."""

import json
import shlex
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from rummy_game.rulesets import RULESETS
from tests.support.api import Caller
from tests.support.exports import report_on
from tests.support.flaky_network import flaky_proxy
from tests.support.lying_proxy import lying_proxy
from tests.support.node import DUEL, ROOT, codes, kept, manuals_example, node, played
from tests.support.servers import RUMMY, Server, clean_environ, eventually


def assert_proved(outcome):
    assert outcome.get("verdict") == "proved", outcome.get("message")
    return assert_sound(outcome)


def assert_sound(outcome):
    assert "error" not in outcome and outcome["findings"] == [], outcome.get("message")
    files = outcome["files"]
    report = report_on(files["game"], *files["receipts"], keys=files["keys"])
    assert (report.verdict, report.complete) == ("sound", True)
    assert {each.standing for each in report.receipts} == {"confirmed"}
    return report


@pytest.mark.slow
def test_the_manuals_first_game_is_proved(server, tmp_path):
    said = manuals_example("Playing a game", server.url, tmp_path)
    assert "] proved Not checked: the points" in said


@pytest.mark.slow
def test_the_example_plays_a_proved_game_over_a_bad_network(server, tmp_path):
    with flaky_proxy(server.port, seed=1) as (url, harm):
        said = node(ROOT / "examples/player.mjs", url, cwd=tmp_path)
    result, caveat, command = said.splitlines()
    assert caveat.startswith("Not checked: the points")
    verify = [*RUMMY, *shlex.split(command)[1:], "--json"]
    report = json.loads(subprocess.check_output(verify, cwd=tmp_path))
    assert result.endswith("Deals: proved") and harm
    assert (report["verdict"], report["complete"], report["fair_for"]) == ("sound", True, [0])
    assert {answer["ok"] for answer in report["answers"]} == {True}


@pytest.mark.slow
def test_a_game_is_proved_through_kill_9_and_a_new_signing_key(tmp_path):
    asked = {**DUEL, "options": {"hands": 6}}
    with Server(tmp_path) as server, ThreadPoolExecutor() as pool:
        playing = pool.submit(played, server.url, tmp_path / "ada", create=asked)
        eventually(
            lambda: any(len(each["receipts"]) > 2 for each in kept(tmp_path / "ada", "kept"))
        )
        server.kill_everything()
        assert not playing.done()
        subprocess.run([*RUMMY, "rotate-key", "--data", server.data], check=True)
        server.start()
        outcome = playing.result()
    assert outcome["unexpectedKeys"] == []
    assert {answer.ok for answer in assert_proved(outcome).answers} == {True}
    assert len({receipt["key"] for receipt in outcome["files"]["receipts"]}) == 2


@pytest.mark.slow
def test_a_program_that_was_stopped_resumes_with_its_key(server, tmp_path):
    stopped = played(server.url, tmp_path, create=DUEL, stopAt=1)
    assert stopped["error"] == "stopped"
    assert_proved(played(server.url, tmp_path, resume=stopped["game"]))


@pytest.mark.slow
def test_without_its_key_a_seat_can_only_resign_and_gets_no_tick(server, tmp_path):
    game = played(server.url, tmp_path, create=DUEL, stopAt=0)["game"]
    for path in [*tmp_path.glob("*/signing-keys.*"), *tmp_path.glob("*/kept.*")]:
        path.unlink()
    assert played(server.url, tmp_path, resume=game)["error"] == "no_key"
    outcome = played(server.url, tmp_path, resume=game, moves=0)
    assert (outcome["verdict"], outcome["ended"]["winners"]) == ("unproved", [1])


def test_a_guest_does_not_sit_at_a_table_that_it_did_not_expect(server, tmp_path):
    host = Caller(server.url).new_player()
    for asked, expect in [({"practice": {"decks": [["AS"]]}}, {}), ({}, {"ruleset": "gin"})]:
        view = host.view(game := host.create("basic", seats=2, **asked))
        plan = {"join": view["id"], "invite": view["invite"], "expect": expect}
        assert played(server.url, tmp_path, **plan)["error"] == "unwanted_table"
        assert host.view(game)["seq"] == 1


@pytest.mark.slow
def test_a_guest_may_expect_a_house_rule_at_its_default(server, tmp_path):
    host = Caller(server.url).new_player()
    for stated, expected, error in [
        (None, None, None),
        (None, 31, "unwanted_table"),
        (31, None, "unwanted_table"),
    ]:
        view = host.view(host.create("gin", bots=["easy"], options={"big_gin_bonus": stated}))
        plan = {"join": view["id"], "invite": view["invite"], "moves": 0}
        outcome = played(
            server.url, tmp_path, **plan, expect={"options": {"big_gin_bonus": expected}}
        )
        assert outcome.get("error") == error


@pytest.mark.slow
def test_an_unknown_option_that_the_table_leaves_out_is_too_new(server, tmp_path):
    """So would a later server answer, if the option is one of its own and at its default."""
    with lying_proxy(server) as later:
        later.on_request = lambda path, body: body.update(DUEL) if path == "/v1/games" else None
        asked = {**DUEL, "options": {**DUEL["options"], "sambas": 0}}
        outcome = played(later.url, tmp_path, create=asked)
    assert (outcome["error"], outcome["findings"]) == ("too_new", [])


def test_a_practice_deck_that_was_asked_for_is_no_fault_and_no_proof(server, tmp_path):
    asked = {**DUEL, "visibility": "public", "practice": {"decks": [["10h", "7♠"]]}}
    outcome = played(server.url, tmp_path, create=asked, moves=0)
    assert (outcome["verdict"], codes(outcome)) == ("unproved", [])


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_two_players_with_buys_and_clocks_accuse_nobody(ruleset, server, tmp_path):
    rules, host = RULESETS[ruleset], Caller(server.url).new_player()
    short = {"target": 60, "hands": 2, "buy_seconds": 1}
    if ruleset in ("knock", "basic", "straight", "five_hundred"):
        # A bot can end a hand before a person has moved. Of three hands, a person must begin one.
        short = {"hands": 3, "target": None}
    options = {name: value for name, value in short.items() if name in rules.options}
    seats = rules.settle_seats(None)
    asked = {"seats": seats, "bots": ["medium"] * (seats - 2), "turn_seconds": 1}
    view = host.view(host.create(ruleset, options=options, **asked))
    plan = {"join": view["id"], "invite": view["invite"], "moves": 60, "looksBack": True}
    with ThreadPoolExecutor() as pool:
        outcomes = list(
            pool.map(lambda n: played(server.url, tmp_path / str(n), dawdleAt=n, **plan), (0, 1))
        )
    assert [assert_sound(outcome).fair_for for outcome in outcomes] == [[0, 1], [0, 1]]
    for outcome in outcomes:
        found = {each["topic"]: each["ok"] for each in outcome["checks"]}
        assert (found["deal"], found["record"], found["movers"]) == (True, True, None)
    assert "clock" in {event["data"].get("by") for event in outcomes[0]["files"]["game"]["events"]}


def test_the_server_serves_the_client_and_nothing_beside_it(client):
    assert client.get("/client/index.js").mimetype == "text/javascript"
    assert client.get("/client/../rummy_client/api.py").status_code == 404


@pytest.mark.slow
def test_a_wheel_serves_the_client(tmp_path):
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT]
    subprocess.run(build, check=True, env=clean_environ(), capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    shutil.copy(ROOT / "client/js/index.js", site / "rummy_service/web/client/only-here.js")
    with Server(tmp_path, PYTHONPATH=str(site)) as server:
        for name in ("only-here.js", "index.js", "proof/check.js", "stores/browser.js"):
            assert requests.get(f"{server.url}/client/{name}").status_code == 200


def test_the_lock_file_names_no_host():
    assert "://" not in (ROOT / "package-lock.json").read_text()
