"""The data folder and the backup of release 0.2.0 open whole."""

import json
from copy import deepcopy

import pytest
from openskill.models import BradleyTerryFull

from tests.support.api import Caller, eager
from tests.support.histories import assert_holds_all_of
from tests.support.public_log import assert_has_every_game
from tests.support.released import LEFT, STORED, released_server, unpack
from tests.support.servers import Server, eventually, rummy
from tests.support.signing import Pen

pytestmark = pytest.mark.slow


def restored_server(folder):
    """A new data folder with the backup, and with the keys that a backup does not hold."""
    unpack("data-folder", folder / "old")
    server = Server(folder, RUMMY_RATE_LIMIT="off")
    server.data.mkdir()
    for name in ("signing-key", "public-keys", "operator-token"):
        (folder / "old" / "data" / name).rename(server.data / name)
    done = rummy("restore", STORED / "rummy.backup", "--data", server.data)
    assert done.returncode == 0, done.stderr
    return server


@pytest.fixture(scope="module", params=[released_server, restored_server])
def opened(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("released")) as server:
        yield server


def player(server, name):
    return Caller(server.url, LEFT["players"][name]["token"], LEFT["players"][name]["id"])


def play_to_the_end(server, names, game_id):
    game, callers = f"/v1/games/{game_id}", {name: player(server, name) for name in names}

    def is_over_after_a_round():
        for name, caller in callers.items():
            view, pen = caller.view(game), Pen(name + game_id)
            if view["you"]["seat"] in view["to_reveal"]:
                command = {"type": "reveal", "entropy": pen.entropy}
            elif view["you"]["legal"]:
                command = eager(view)
            else:
                continue
            reply = caller.post(f"{game}/commands", pen.signed(view, command))
            assert reply.status == 200, reply.text
        return view["status"] == "finished"

    eventually(is_over_after_a_round)


@pytest.mark.parametrize("name", LEFT["games"])
def test_a_game_reads_the_same_plays_to_its_end_and_verifies(opened, name, tmp_path):
    names, then = LEFT["games"][name]["seats"], dict(LEFT["games"][name]["view"])
    ada, game, receipt = player(opened, "Ada"), f"/v1/games/{then['id']}", then.pop("receipt")
    if then["to_reveal"]:
        # The time for a reveal starts again after an outage, and an event says so.
        for changing in ("seq", "deadline", "expires_at"):
            del then[changing]
    assert_holds_all_of(then, ada.view(game))

    play_to_the_end(opened, names, then["id"])
    (export := tmp_path / "game.json").write_text(ada.get(f"{game}/export").text)
    (kept := tmp_path / "receipt.json").write_text(json.dumps(receipt))
    keys = [f"--key={each['key']}" for each in ada.all_of("/v1/keys")]
    done = rummy("verify", export, "--receipt", kept, *keys, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["verdict"], report["complete"]) == (0, "sound", True)
    assert [each["standing"] for each in report["receipts"]] == ["confirmed"]
    assert len(report["fair_for"]) == len(names) and report["unchecked_bots"] == []


def replies_once_rated_again():
    """Both games of `canasta` were walkovers, from which Zoë and Ada no longer gain.

    Bob and Dmitri lost both, and Ada walked out of the second.
    """
    model = BradleyTerryFull()

    def newcomers():
        return [model.rating(), model.rating()]

    _, losers = model.rate([newcomers(), newcomers()])
    (ada, _), _ = model.rate([newcomers(), deepcopy(losers)], ranks=[1, 0])
    _, (loser, _) = model.rate([newcomers(), losers])
    ratings = {"Zoë": (model.rating(), 0), "Ada": (ada, 1), "Bob": (loser, 2), "Dmitri": (loser, 2)}
    replies = deepcopy(LEFT["replies"])
    board = replies["/v1/leaderboard?ruleset=canasta"]["items"]
    for line in board:
        rating, games = ratings[line["name"]]
        line["rating"] = {"mu": rating.mu, "sigma": rating.sigma, "games": games}
    record = replies[f"/v1/players/{LEFT['players']['Ada']['id']}/record"]["items"]
    # A record has a line for every ruleset, and 0.2.0 had no Conquian.
    record.append({"ruleset": "conquian", "played": 0, "won": 0, "resigned": 0, "rating": None})
    for line in record:
        if line["ruleset"] == "canasta":
            line["rating"] = board[1]["rating"]
    return replies


@pytest.mark.parametrize("open_it", [released_server, restored_server])
def test_disputes_ratings_and_standings_read_the_same_also_after_a_rebuild(open_it, tmp_path):
    with open_it(tmp_path) as server:
        ada, operator = player(server, "Ada"), Caller(server.url, LEFT["operator"])
        due = replies_once_rated_again()
        assert_holds_all_of(due, now := {path: ada.view(path) for path in due})
        assert rummy("rebuild", "--data", server.data).returncode == 0
        assert {path: ada.view(path) for path in due} == now
        assert rummy("check", "--data", server.data).returncode == 0

        assert assert_has_every_game(operator) > 4

        waiting = operator.all_of("/v1/disputes")
        assert len(waiting) == len(operator.all_of("/v1/disputes?ruled=true")) == 2
        for dispute in waiting:
            ruling = {"outcome": "upheld", "note": "So it is."}
            assert operator.post(f"/v1/disputes/{dispute['id']}/ruling", ruling).ok["rulings"]
        assert operator.all_of("/v1/disputes") == []


def test_the_data_folder_keeps_its_signing_key(tmp_path):
    with released_server(tmp_path) as server:
        (listed,) = Caller(server.url).all_of("/v1/keys")
    assert (listed["key"], listed["current"]) == (LEFT["key"], True)
