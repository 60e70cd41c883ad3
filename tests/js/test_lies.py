"""The JavaScript client in Node, behind a proxy that lies and signs as the operator could."""

import time

import pytest

from tests.support.clients import report_of
from tests.support.exports import as_listed, endorsement_of, public_key, receipt_for
from tests.support.lying_proxy import follow_with, lying_proxy, of_type, problem
from tests.support.node import DUEL, codes, kept, played
from tests.support.signing import Pen

OTHER_KEY = "77" * 32


@pytest.fixture
def liar(server):
    with lying_proxy(server) as liar:
        yield liar


@pytest.fixture
def play(liar, tmp_path):
    return lambda **plan: played(liar.url, tmp_path, **(plan or {"create": DUEL, "moves": 0}))


def in_event(seq, **changes):
    return lambda events: len(events) >= seq and events[seq - 1]["data"].update(changes)


def assert_no_secret_was_told(liar, folder):
    (secret,) = kept(folder, "secret")
    ((pair,),) = kept(folder, "signing-keys")
    assert not liar.has_heard(secret["entropy"]) and not liar.has_heard(pair["privateKey"])


def test_a_dispute_from_the_lobby_has_the_findings_and_no_secret(liar, play, tmp_path):
    liar.on_events = in_event(3, key=Pen("operator").key)
    outcome = play(create=DUEL, claim="Look at this.")
    assert outcome["error"] == "CheckFailed" and "does not have the key" in outcome["message"]
    assert outcome["dispute"]["evidence"]["findings"] == [x["text"] for x in outcome["findings"]]
    assert_no_secret_was_told(liar, tmp_path)


def test_a_forked_lobby_gets_no_second_signature(liar, play):
    refusal = problem(500, "internal_error")
    liar.on_request = lambda path, body: refusal if path.endswith("/commands") else None
    game = play()["game"]
    liar.on_events = lambda events: events[2].update(at="2100-01-01T00:00:00.000Z")
    liar.heard.clear()
    assert "forked" in codes(play(resume=game))
    liar.on_events = lambda events: None
    assert "forked" in codes(play(resume=game)) and not liar.has_heard("/commands")


@pytest.mark.slow
def test_a_reveal_that_was_lost_is_sent_again_as_it_was(liar, play):
    refusal = problem(500, "internal_error")
    liar.on_request = lambda path, body: refusal if path.endswith("/commands") else None
    game = play()["game"]
    liar.on_request = lambda path, body: None
    assert play(resume=game, moves=0)["verdict"] == "proved"
    first, second, _ = [each for each in liar.heard if each[1].endswith("/commands")]
    assert first[-1] == second[-1]


@pytest.mark.slow
def test_a_retry_waits_as_told_and_keeps_its_key(liar, play):
    refusals = [problem(503, "store_unavailable", **{"Retry-After": 1}), (502, b"<html>", {})]
    times = []

    def refuse(path, body):
        if path == "/v1/games":
            times.append(time.monotonic())
            return refusals.pop(0) if refusals else None
        return None

    liar.on_request = refuse
    assert play()["verdict"] == "proved" and times[1] - times[0] >= 1
    assert len({each[2]["Idempotency-Key"] for each in liar.heard if each[1] == "/v1/games"}) == 1


def test_a_reused_signature_is_found_at_once(liar, play):
    def lie(events):
        draws = [x for x in of_type(events, "stock_drawn") if "signed" in x["data"]]
        if draws and events[-1]["seq"] > draws[0]["seq"]:
            del events[draws[0]["seq"] :]
            follow_with(events, "stock_drawn", **draws[0]["data"])

    liar.on_events = lie
    assert "gave for an earlier moment" in play(create=DUEL, moves=9)["message"]


def test_a_move_that_was_refused_and_played_later_is_found(liar, play):
    held = []

    def hold_back(path, body):
        if path.endswith("/commands") and body["type"] == "resign":
            held.append((path, body))
            return problem(409, "wrong_phase")
        return None

    liar.on_request = hold_back
    outcome = play()
    assert (outcome["error"], codes(outcome)) == ("wrong_phase", [])
    assert liar.as_victim().post(*held[0]).ok
    assert codes(play(resume=outcome["game"])) == ["wrong_move"]


def test_one_401_loses_neither_the_player_nor_a_finding(liar, play, tmp_path):
    liar.on_events = lambda events: [
        x["data"].update(winners=[0]) for x in events[-1:] if "winners" in x["data"]
    ]
    game, player = play()["game"], kept(tmp_path, "player")
    refusals = [problem(401, "unauthorized")]
    liar.on_events = lambda events: None
    liar.on_request = lambda path, body: refusals.pop() if refusals else None
    assert play(resume=game)["error"] == "unauthorized"
    assert codes(play(resume=game))[0] == "wrong_score" and kept(tmp_path, "player") == player


@pytest.mark.slow
@pytest.mark.parametrize("lists_the_old_key", [True, False])
def test_a_new_key_proves_nothing_until_it_is_trusted(lists_the_old_key, liar, play):
    game = play(create=DUEL, stopAt=0)["game"]
    key = receipt_for({"game": "", "seq": 0, "hash": ""}, OTHER_KEY)["key"]

    def rotate(path, body):
        if path == "/v1/keys":
            body["items"] = [{"key": key, "current": True}, *body["items"] * lists_the_old_key]

    liar.private_key, liar.on_reply = OTHER_KEY, rotate
    outcome = play(resume=game, moves=0)
    assert (outcome["verdict"], outcome["unexpectedKeys"]) == ("unproved", [key])
    assert play(resume=game, trustKeys=True)["verdict"] == "proved"


@pytest.mark.slow
def test_an_endorsed_key_is_held_to_its_receipts_once_it_is_dropped(liar, play):
    game = play(create=DUEL, stopAt=0)["game"]
    endorsement = endorsement_of(public_key(OTHER_KEY), liar.private_key)
    liar.private_key = OTHER_KEY
    liar.on_reply = lambda path, x: (
        x["items"].append(as_listed(endorsement)) if path == "/v1/keys" else None
    )
    assert play(resume=game, moves=0)["verdict"] == "proved"
    liar.on_reply = lambda path, body: None
    outcome = play(resume=game, claim="Where has that key gone?")
    assert outcome["verdict"] == "proved"
    assert outcome["files"]["game"]["receipt"]["endorsements"] == [endorsement]
    report = report_of(liar.as_victim(), outcome["dispute"])
    assert {(x["key"], x["standing"]) for x in report["receipts"]} == {
        (liar.first_key, "confirmed"),
        (endorsement["new"], "confirmed"),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda view: view.pop("receipt"), "bad_receipt"),
        (lambda view: view["receipt"].update(signature="ab" * 64), "bad_receipt"),
        (lambda view: view.pop("seats"), "malformed"),
        (lambda view: view["seats"][0].update(score=99), "wrong_view"),
    ],
    ids=["no receipt", "false receipt", "no seats", "false score"],
)
def test_a_spoilt_view_is_a_finding(spoil, code, liar, play):
    liar.on_reply = lambda path, body: (body.get("hand") and spoil(body), None)[1]
    assert codes(play()) == [code]


@pytest.mark.parametrize(("shown", "found"), [({}, []), ({"wilds": ["JK"]}, ["wrong_view"])])
def test_false_wild_cards_in_a_view_are_a_finding(shown, found, liar, play):
    liar.on_reply = lambda path, body: (body.get("cut") and body.update(shown), None)[1]
    assert codes(play(create={"ruleset": "indian", "seats": 2, "bots": ["easy"]}, moves=0)) == found


def test_an_unknown_event_in_the_lobby_is_no_accusation_and_gets_no_entropy(liar, play, tmp_path):
    liar.on_events = lambda events: len(events) == 3 and follow_with(events, "seat_reserved")
    outcome = play()
    assert (outcome["error"], codes(outcome)) == ("too_new", [])
    assert_no_secret_was_told(liar, tmp_path)


def test_a_game_id_cannot_name_a_file_elsewhere(liar, play, tmp_path):
    liar.on_reply = lambda path, body: body.update(id="/../x") if path == "/v1/games" else None
    assert play()["error"] == "not_found"
    assert sorted(path.name for path in tmp_path.rglob("*.json")) == ["keys.json", "player.json"]
