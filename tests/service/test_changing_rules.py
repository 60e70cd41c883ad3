"""Releases with other rules than this one's, on the same games."""

import json
from dataclasses import replace

import pytest
import yaml

from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_game.cards import packs
from rummy_game.lobby import NewGame
from rummy_proof import times
from rummy_proof.chain.records import hash_of
from rummy_refusals import TooNew
from rummy_workers.sweeper import sweep
from tests.support.api import Caller, seat_people
from tests.support.databases import ledger_on, stores_on
from tests.support.histories import HISTORIES, thaw
from tests.support.rulesets import DUEL, changed, registered, release_with
from tests.support.servers import Server, eventually, worker

BASIC_2 = """
from dataclasses import replace
from rummy_game.rulesets.basic import BASIC

NEXT = replace(BASIC, revision=2, rules=lambda *args: replace(BASIC.rules(*args), hand_sizes=(5,)))
"""


def five_cards(**more):
    return changed("basic", lambda rules: replace(rules, hand_sizes=(5,)), **more)


def test_a_stored_game_loads_whatever_has_become_of_its_rules(quiet_url):
    redis, history = connect(quiet_url), HISTORIES["basic-six-seats"]
    other = changed("basic", lambda rules: replace(rules, hand_sizes=(5,), pack=packs(2)))
    with registered(other):
        assert (
            list(ledger_on(quiet_url).load(thaw(redis, history)).table.scores) == history["scores"]
        )


def test_a_newer_game_waits_for_a_newer_release_and_loses_nothing(tmp_path, quiet_url, make_app):
    with registered(five_cards(revision=2)):
        game, (ada, _) = seat_people(Caller(make_app(quiet_url)), 2, turn_seconds=1)
        view = ada.view(game)
        replay = ada.post("/v1/replays", {"game": view["id"]}).headers["Location"]
    older, redis = Caller(make_app(quiet_url), ada.token), connect(quiet_url)
    replies = [
        *(older.get(game + path) for path in ("", "/events", "/stream", "/export", "/hands")),
        older.command(game, "resign"),
        older.delete(game),
        older.post("/v1/replays", {"game": view["id"]}),
    ]
    assert {(*each.problem, each.headers["Retry-After"]) for each in replies} == {
        (503, "too_new", "1")
    }
    assert [each["id"] for each in older.all_of("/v1/games?turn=mine")] == [view["id"]]
    assert not redis.xinfo_groups(keys.EVENTS(view["id"]))

    eventually(lambda: times.now() > view["deadline"])
    assert sweep(stores_on(quiet_url)) == 0
    assert redis.zscore(keys.DUE("agenda"), view["id"]) <= times.epoch_seconds(times.now())
    with worker("audits", quiet_url):
        eventually(lambda: not redis.keys("rq:job:*"))
        eventually(lambda: older.view(replay)["status"] == "queued")

    newer = release_with(tmp_path, basic_2=BASIC_2)
    with (
        worker("sweeper", quiet_url),
        worker("sweeper", quiet_url, **newer),
        worker("turns", quiet_url, **newer),
        worker("audits", quiet_url, **newer),
    ):
        assert older.wait_for(replay, lambda job: job["report"])["report"]["verdict"] == "sound"
        moved = eventually(lambda: redis.xrange(keys.EVENTS(view["id"]), str(view["seq"] + 1)))
    assert json.loads(moved[0][1][b"data"])["by"] == "clock"


@pytest.mark.parametrize(
    ("kind", "change", "unknown"),
    [
        ("game_created", {"format": 99}, "format 99"),
        ("game_created", {"ruleset": "snap"}, "revision 1 of 'snap'"),
        ("game_created", {"options": {"wishes": 3}}, "the option 'wishes'"),
        ("game_created", {"weather": "fine"}, "a kind of 'game_created' event"),
        ("shrugged", {}, "a kind of 'shrugged' event"),
    ],
)
def test_what_is_rightly_hashed_and_not_understood_is_newer(kind, change, unknown, quiet_url):
    redis = connect(quiet_url)
    game = ledger_on(quiet_url).set_table("host", NewGame("basic")).id
    ((_, entry),) = redis.xrange(keys.EVENTS(game))
    data = json.dumps(json.loads(entry[b"data"]) | change).encode()
    digest = hash_of(game, 1, 1, entry[b"at"].decode(), kind, data, "0" * 64)
    redis.delete(keys.EVENTS(game))
    entry |= {b"type": kind, b"data": data, b"hash": bytes.fromhex(digest)}
    redis.xadd(keys.EVENTS(game), entry, id="1-0")
    with pytest.raises(TooNew, match=unknown):
        ledger_on(quiet_url).load(game)


@pytest.mark.slow
def test_the_docs_duel_is_one_new_file_and_plays_through_the_api_against_hard(tmp_path):
    with Server(tmp_path, **release_with(tmp_path, duel=DUEL)) as server:
        # The committed contract does not list the duel, so its replies are not held to that.
        ada = Caller(server.url, checked=False).new_player()
        assert ada.all_of("/v1/rulesets")[-1]["id"] == "duel"
        contract = yaml.safe_load(ada.get("/openapi.yaml").text)
        assert contract["components"]["schemas"]["RulesetId"]["enum"][-1] == "duel"
        game = ada.create("duel", bots=["hard"], practice={"decks": [["JK", "JK"]]})
        ada.sit(game)
        view = ada.my_turn(game)
        while not view["winners"]:
            ada.post(f"{game}/commands", ada.view(f"{game}/hint")["command"]).ok  # noqa: B018
            view = ada.my_turn(game)
        replay = ada.done(ada.post("/v1/replays", {"game": view["id"], "review": 1}))
        events = ada.events(game)
    assert (replay["report"]["verdict"], replay["report"]["complete"]) == ("sound", True)
    assert {each["data"]["next"]["phase"] for each in events if each["type"] == "hand_dealt"} == {
        "offer"
    }
    assert any("JK" in each["data"].get("result", ()) for each in events)
    assert max(seat["score"] for seat in view["seats"]) >= 150
