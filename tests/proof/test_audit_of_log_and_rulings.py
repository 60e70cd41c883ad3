"""An export's place in the public log, and its rulings."""

from base64 import b64encode
from hashlib import sha256

import pytest

from rummy_game.results import Effect
from rummy_proof.chain.ed25519 import PrivateKey
from rummy_proof.log.checkpoints import Checkpoint
from tests.support.exports import PRIVATE_KEY, file_of, first, found, honest, report_on, resealed
from tests.support.merkle import path_by_the_rfc, root_by_the_rfc

INDEX = 4
AT = "2026-03-02T09:00:00.000Z"


def game(visibility="private", seed=0):
    events = honest("basic", 2, seed)["events"]
    events[0]["data"]["visibility"] = visibility
    return resealed(events)


def logged(file, *, is_public=None, key=PRIVATE_KEY):
    entry = "game {game} {seq} {hash}".format(**file["events"][-1]).encode()
    if is_public is None:
        is_public = file["events"][0]["data"]["visibility"] == "public"
    entries = [b"%d" % number for number in range(7)]
    entries[INDEX] = entry if is_public else f"private {sha256(entry).hexdigest()}".encode()
    checkpoint = Checkpoint("rummy/test", 7, root_by_the_rfc(entries)).signed(PrivateKey(key))
    proof = [b64encode(each).decode() for each in path_by_the_rfc(INDEX, entries)]
    return {**file, "log": {"index": INDEX, "proof": proof, "checkpoint": checkpoint}}


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_proof_gives_the_games_place(visibility):
    report = report_on(logged(game(visibility)))
    assert (report.verdict, report.logged, report.unchecked) == ("sound", INDEX, [])


@pytest.mark.parametrize("more", [{}, {"log": None}])
def test_with_no_proof_there_is_no_place(more):
    report = report_on(game() | more)
    assert (report.verdict, report.logged, report.unchecked) == ("sound", None, [])


def test_a_checkpoint_under_another_key_shows_nothing():
    report = report_on(logged(game(), key="77" * 32))
    assert (report.verdict, report.logged) == ("sound", None)
    assert "its key is not trusted" in report.unchecked[0]


def signed_for_another_tree(log):
    signature = logged(game(seed=1))["log"]["checkpoint"].partition("\n\n")[2]
    return log | {"checkpoint": log["checkpoint"].partition("\n\n")[0] + "\n\n" + signature}


WRONG = {
    "another index": lambda log: log | {"index": INDEX + 1},
    "a negative index": lambda log: log | {"index": INDEX - 7},
    "a huge index": lambda log: log | {"index": 2**63},
    "an index as text": lambda log: log | {"index": str(INDEX)},
    "a hash too few": lambda log: log | {"proof": log["proof"][1:]},
    "hashes out of order": lambda log: log | {"proof": log["proof"][::-1]},
    "no base64": lambda log: log | {"proof": [f"é{each}" for each in log["proof"]]},
    "no checkpoint": lambda log: log | {"checkpoint": ""},
    "another origin": lambda log: log | {"checkpoint": "x" + log["checkpoint"]},
    "a forged signature": signed_for_another_tree,
    "another game's proof": lambda log: logged(game(seed=1))["log"],
    "a private game entered as public": lambda log: logged(game(), is_public=True)["log"],
    "a bad proof under another key": lambda log: logged(game(seed=1), key="77" * 32)["log"],
    "nothing in it": lambda log: {},
    "no object": lambda log: 0,
}


@pytest.mark.parametrize("spoil", WRONG.values(), ids=WRONG)
def test_a_wrong_proof_is_a_finding(spoil):
    file = logged(game())
    report = report_on(file | {"log": spoil(file["log"])})
    assert (found(report), report.logged) == ([(len(file["events"]), "bad_log")], None)
    assert report.verdict == "faulty" and report.answers[-1].ok is False


def test_a_public_game_cannot_be_hidden_in_a_private_entry():
    assert found(report_on(logged(game("public"), is_public=False)))[0][1] == "bad_log"


def test_a_game_in_play_cannot_be_in_the_log():
    last = first(file := game(), "hand_dealt")["last"]
    assert found(report_on(logged(file_of(file["events"][:last])))) == [(last, "bad_log")]


def test_a_changed_file_has_no_place():
    file = logged(game())
    (dealt := first(file, "hand_dealt"))["data"]["stock_count"] += 1
    report = report_on(file)
    assert (found(report), report.logged) == ([(dealt["seq"], "broken_chain")], None)


def test_a_ruling_is_the_operators_word():
    rulings = [
        {"at": AT, "effect": {"type": "void"}},
        {"at": "2026-03-02T10:00:00+01:00", "effect": {"type": "forfeit", "seat": 1}},
    ]
    report = report_on(game() | {"rulings": rulings})
    assert [(x.at, x.effect) for x in report.rulings] == [
        (AT, Effect("void")),
        (AT, Effect("forfeit", 1)),
    ]
    assert report.unchecked == [
        f"The operator ruled at {AT} that seat 1 forfeits the game. That is the operator's word."
    ]
    assert (report.verdict, report.answers) == ("sound", report_on(game()).answers)


@pytest.mark.parametrize(
    "rulings",
    [
        "void",
        [{"at": "\x1b[2J", "effect": {"type": "void"}}],
        [{"at": AT, "effect": {"type": "replay"}}],
        [{"at": AT, "effect": {"type": "forfeit"}}],
    ],
)
def test_rulings_that_cannot_be_read_change_no_verdict(rulings):
    report = report_on(game() | {"rulings": rulings})
    assert (report.verdict, report.rulings) == ("sound", [])
    assert report.unchecked == ["The file's rulings cannot be read, and were ignored."]
