"""Each lie of `table.py`, told to each reader."""

import json
from collections import Counter
from typing import get_args

import pytest
import requests
from click.testing import CliRunner

from rummy_client import CheckFailed, Client, TableChanged, TablesCancelled
from rummy_proof.audit.report import Topic
from rummy_service.cli.main import main
from tests.lies.table import LIES
from tests.support.browsing import UNPROVED, VERIFIED, create_and_sit, press, resign
from tests.support.clients import resign as resigning
from tests.support.exports import honest, receipt_for
from tests.support.lying_proxy import lying_proxy
from tests.support.node import played
from tests.support.servers import eventually

TOPICS = [topic for topic in get_args(Topic) if topic != "refusals"]
NEVER_PROVED_IN_JAVASCRIPT = ("score", "moves", "bots")
EXIT_CODES = {"sound": 0, "faulty": 1, "unreadable": 2, "unauthenticated": 3, "incomplete": 4}

pytestmark = pytest.mark.parametrize("lie", LIES.values(), ids=LIES)


@pytest.fixture
def liar(server):
    with lying_proxy(server) as liar:
        yield liar


@pytest.fixture
def way(lie, liar):
    yield lie.tell(liar) or lie.way
    assert liar.has_heard_a_reveal == lie.gets_a_reveal


def not_proved(answers, ignored=()):
    assert [each["topic"] for each in answers] == TOPICS
    for each in answers:
        said = each.get("answer") or each["text"]
        assert not (each["ok"] and ("operator's word" in said or "server's word" in said))
    return "".join(f" {x['topic']}" for x in answers if not x["ok"] and x["topic"] not in ignored)


def disputed(failed):
    assert failed.dispute()["evidence"]["findings"] == list(map(str, failed.findings))
    return failed.findings[0].code


def python_outcome(client, way, bot=resigning):
    try:
        if "match" in way:
            seat = client.match(way["match"]["ruleset"], seats=way["match"]["seats"])
        elif "join" in way:
            seat = client.join(way["join"], way["invite"], seat=way.get("seat"))
        else:
            seat = client.create(**way["create"])
        if "addBot" in way:
            seat.add_bot(way["addBot"])
        result = seat.play(bot)
    except CheckFailed as failed:
        return disputed(failed)
    except TableChanged:
        return "asks"
    except TablesCancelled:
        return "gives up"
    answers = [{"topic": x.topic, "ok": x.ok, "answer": x.answer} for x in result.report.answers]
    return "proved" if result.is_proved else f"unproved:{not_proved(answers)}"


def verify_outcome(client, liar, folder):
    events = liar.download(liar.story)
    file = honest() if events is None else {**honest(), "format": "rummy-game/2", "events": events}
    file["receipt"] = receipt_for(file["events"][-1], liar.private_key)
    (folder / "game.json").write_text(json.dumps(file))
    words = ["verify", str(folder / "game.json"), "--json", "--key", liar.first_key]
    for key in requests.get(f"{liar.url}/v1/keys", timeout=30).json()["withdrawn"]:
        words += ["--withdrawn", key]
    for path in client.folder.glob("games/*/receipts.json"):
        if json.loads(path.read_text())[0]["game"] == liar.story[0]["game"]:
            words += ["--receipt", str(path)]
    done = CliRunner().invoke(main, words)
    if done.exit_code == EXIT_CODES["unreadable"]:
        return "unreadable:"
    if "MISSING" in done.stderr:
        assert done.exit_code == EXIT_CODES["incomplete"]
        return "missing"
    report = json.loads(done.stdout)
    assert done.exit_code == EXIT_CODES[report["verdict"]]
    told = (
        f" {report['findings'][0]['code']}" if report["findings"] else not_proved(report["answers"])
    )
    return f"{report['verdict']}:{told}"


def test_the_python_client_and_verify(lie, liar, way, tmp_path):
    client = Client(liar.url, "Victim", tmp_path / "victim", patience=20)
    found = python_outcome(client, way), verify_outcome(client, liar, tmp_path)
    assert found == (lie.python, lie.verify)


@pytest.mark.slow
@pytest.mark.parametrize("cold", [False, True], ids=["play", "playTurn"])
def test_the_javascript_client(lie, liar, way, cold, tmp_path):
    outcome = played(liar.url, tmp_path, **way, moves=0, cold=cold)
    if outcome["findings"]:
        found = outcome["findings"][0]["code"]
    elif "error" in outcome:
        found = {"table_changed": "asks", "tables_cancelled": "gives up"}[outcome["error"]]
    else:
        unproved = not_proved(outcome["checks"], NEVER_PROVED_IN_JAVASCRIPT)
        assert "the points" in outcome["caveat"] and "each move was legal" in outcome["caveat"]
        found = "proved" if outcome["verdict"] == "proved" else f"{outcome['verdict']}:{unproved}"
    assert found == lie.javascript


SIGNS = {
    "failed your browser's check": "a finding",
    "Did you change this table?": "asks",
    "A bot has been replaced": "asks",
    "cancelled after you had added to the shuffle:": "gives up",
    "This table was cancelled": "unproved",
    UNPROVED: "unproved",
    f"{VERIFIED}. Not checked: the points": "proved",
}


@pytest.mark.slow
def test_the_browser(lie, liar, way, visit):
    page, done = visit(liar.url), Counter()
    if "match" in way:
        page.goto("{}/#/match?ruleset={ruleset}&seats={seats}".format(liar.url, **way["match"]))
    elif "join" in way:
        page.goto("{}/#/game/{join}?invite={invite}".format(liar.url, **way))
        if "seat" in way:
            page.get_by_role("region", name="Side 1").get_by_role("button", name="Sit here").click()
        else:
            press(page, "Take a seat")
    else:
        create_and_sit(page, way["create"])
    if "addBot" in way:
        press(page, "Add a bot")
        press(page, "Yes, start")

    def shown():
        text = page.locator("body").inner_text()
        found = [outcome for sign, outcome in SIGNS.items() if sign in text]
        # The browser says that it does not check the points. It finds these false ones only from
        # the last view, and may have verified the deal a moment before that view comes.
        if (lie.python, lie.javascript) == ("wrong_score", "wrong_view") and found == ["proved"]:
            return None
        if found:
            return found[0]
        if "match" not in way and not done and page.locator(".table.to-act").count():
            done["resigned"] += 1
            resign(page)
        return None

    due = lie.javascript.partition(":")[0]
    assert eventually(shown) == (due if due in SIGNS.values() else "a finding")
    assert due == "proved" or not page.locator(".proved").count()
