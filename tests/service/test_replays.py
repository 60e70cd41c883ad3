import json
from signal import SIGSTOP

import pytest

from rummy_events.store.redis.connection import connect
from rummy_proof.chain.export import MAX_UPLOAD_BYTES
from tests.support.api import Caller
from tests.support.exports import export_of, first, honest, resealed
from tests.support.servers import eventually, worker
from tests.support.tables import Table


def frames(who, replay, query=""):
    return who.all_of(f"/v1/replays/{replay['id']}/frames{query}")


def test_a_stored_game_gives_frames_for_its_finished_hands_alone(ada, bob):
    game, view = ada.in_hand(3)
    replay = ada.done(ada.post("/v1/replays", {"game": view["id"]}))
    assert (replay["report"]["verdict"], replay["progress"]) == ("sound", 1)
    assert "cut_short" not in replay
    assert ada.get(f"/v1/replays/{replay['id']}/frames?hand=3").problem == (404, "not_found")
    every = frames(ada, replay, "?limit=40")
    assert [each["seq"] for each in every] == list(range(6, replay["hands"][1]["last_seq"] + 1))
    assert every == frames(ada, replay, "?hand=1") + frames(ada, replay, "?hand=2")
    shown = ada.get(f"{game}?at=20&seat=all").ok
    shown["seats"][0]["name"] = None
    assert every[20 - 6]["view"] == shown
    assert ada.get(f"/v1/replays/{replay['id']}/frames?hand=3").problem == (404, "not_found")
    assert bob.get(f"/v1/replays/{replay['id']}").problem == (404, "not_found")
    assert bob.post("/v1/replays", {"game": view["id"]}).problem == (404, "not_found")


def test_an_upload_is_told_up_to_its_fault_is_never_signed_and_expires(ada, redis):
    file = honest("basic")
    forged = first(file, "hand_ended", 1)
    forged["data"]["scores"][0] += 1
    replay = ada.done(ada.post("/v1/replays", {"export": resealed(file["events"])}))
    assert replay["report"]["findings"][0]["seq"] == forged["seq"]
    assert [hand["hand"] for hand in replay["hands"]] == [1]
    assert "signature" not in json.dumps([replay, frames(ada, replay)])
    assert 0 < redis.ttl(f"replay:{replay['id']}") <= 3600


def test_a_file_saved_by_another_program_can_be_posted_as_it_is(ada):
    text = json.dumps(honest(), indent=4, sort_keys=True).replace("\n", "\r\n").encode("utf-16")
    assert ada.done(ada.post("/v1/replays", raw=text))["report"]["verdict"] == "sound"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "either"),
        ({"game": "x", "export": {}}, "either"),
        ({"export": "text"}, '"format"'),
        ({"export": {"format": "rummy-game/3"}}, "rummy-game/3"),
        ({"export": {"format": "rummy-game/1", "events": []}}, "$.events"),
        ({"export": {"format": "rummy-game/1", "events": [{"seq": 1}]}}, "$.events[0]"),
    ],
)
def test_a_malformed_upload_names_its_cause(ada, body, cause):
    reply = ada.post("/v1/replays", body)
    assert reply.problem == (422, "invalid_request") and cause in reply.json["detail"]


@pytest.mark.slow
def test_an_upload_past_a_limit_is_refused(ada):
    assert ada.post("/v1/replays", raw=b" " * (MAX_UPLOAD_BYTES + 1)).problem == (413, "too_large")
    many = b"[]," * 3_100_000 + b"[]"
    assert "one value has more" in ada.post("/v1/replays", raw=b"[%b]" % many).json["detail"]
    endless = ada.post("/v1/replays", raw=b'{"events": [%b]}' % many)
    assert endless.status == 422 and "more events than any game" in endless.json["detail"]


@pytest.mark.slow
def test_a_replay_whose_worker_is_killed_runs_again_and_bots_play_meanwhile(quiet_url, make_app):
    table = Table("straight", options={"target": 100_000}).play_out(lambda view: view.legal()[0])
    ada, redis = Caller(make_app(quiet_url)).new_player(), connect(quiet_url)
    opened = ada.post("/v1/replays", export_of(table))
    path = opened.headers["Location"]
    assert opened.json["status"] == "queued" and ada.get(f"{path}/frames").problem[1] == "not_ready"
    with worker("audits", quiet_url) as doomed, worker("turns", quiet_url):
        eventually(lambda: redis.keys("running:*"))
        doomed.send_signal(SIGSTOP)
        assert ada.get(path).ok["status"] == "running"
        assert ada.finished(ada.create(bots=["medium"] * 4, options={"target": 1}))["winners"]
    with worker("audits", quiet_url), worker("sweeper", quiet_url):
        assert len(ada.done(opened)["hands"]) == 200


def test_a_hand_with_a_fault_has_frames_up_to_it(ada):
    file = honest("basic")
    dealt, move = first(file, "hand_dealt")["seq"], first(file, "discarded", 2)
    move["data"]["card"] = "JK"
    replay = ada.done(ada.post("/v1/replays", resealed(file["events"])))
    assert (replay["hands"], replay["cut_short"]["hand"]) == ([], 1)
    shown = [each["seq"] for each in frames(ada, replay, "?hand=1")]
    assert shown == list(range(dealt, move["seq"]))
