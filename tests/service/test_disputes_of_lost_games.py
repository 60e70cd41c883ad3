"""Disputes against an operator who loses, rewrites or buries a game, and from players who retry."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import delete

from rummy_events.projections import rating_tables
from rummy_events.projections.lists import GAMES
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_proof.chain.records import canonical
from tests.support.api import seat_people
from tests.support.exports import receipt_for, resealed
from tests.support.servers import worker

CLAIM = {"hand": 1, "claim": "Where is my game?"}
RULING = {"outcome": "upheld", "note": "It is."}


@pytest.fixture
def played(anyone):
    game, (ada, other) = seat_people(anyone, 2)
    ada.command(game, "draw_stock")
    return game, ada, other, other.command(game, "resign").ok["view"]["receipt"]


def codes(dispute):
    return [each["code"] for each in dispute["report"]["findings"]]


def unlist(caller, receipt):
    services = caller.server.extensions["rummy"]
    services.redis.zrem(keys.DUE("archive"), receipt["game"])
    services.database.run(lambda db: db.execute(delete(GAMES).where(GAMES.c.id == receipt["game"])))


def forget(caller, receipt):
    caller.server.extensions["rummy"].redis.delete(keys.EVENTS(receipt["game"]))
    unlist(caller, receipt)


def store(redis, events):
    """In place of the game's stream. Each event keeps the private part of the one at its place."""
    key = keys.EVENTS(events[0]["game"])
    hidden = [fields[b"private"] for _, fields in redis.xrange(key)]
    redis.delete(key)
    for event, private in zip(events, hidden, strict=False):
        fields = {name: event[name] for name in ("type", "at", "last")}
        fields |= {"data": canonical(event["data"]), "hash": bytes.fromhex(event["hash"])}
        redis.xadd(key, {**fields, "private": private}, f"{event['seq']}-0")


def test_a_receipt_alone_shows_that_a_game_is_missing(played, operator, bob):
    game, ada, _, receipt = played
    forget(ada, receipt)
    opened = ada.post(f"{game}/disputes", {**CLAIM, "receipts": [receipt]})
    dispute = ada.done(opened)
    assert (dispute["report"]["verdict"], codes(dispute)) == ("faulty", ["missing_game"])
    assert {x["topic"]: x["ok"] for x in dispute["report"]["answers"] if x["ok"] is not None} == {
        "record": False
    }
    assert ada.all_of(f"{game}/disputes") == [dispute] and dispute in operator.all_of(
        "/v1/disputes"
    )
    assert bob.get(opened.headers["Location"]).status == 404


def test_a_false_receipt_accuses_nobody_of_losing_a_game(played, redis, operator):
    game, ada, _, receipt = played
    false = [
        {**receipt, "seq": 3},
        receipt_for(receipt, "07" * 32),
        receipt_for({**receipt, "game": "another"}),
    ]
    redis.delete(keys.EVENTS(receipt["game"]))
    for caller in (ada, operator):
        dispute = caller.done(caller.post(f"{game}/disputes", {**CLAIM, "receipts": false}))
        assert (dispute["report"]["verdict"], codes(dispute)) == ("unauthenticated", [])
    forget(ada, receipt)
    assert ada.post(f"{game}/disputes", {**CLAIM, "receipts": false}).problem == (404, "not_found")


def test_a_receipt_that_the_store_honours_opens_no_door(played, bob):
    game, *_, receipt = played
    assert bob.post(f"{game}/disputes", {**CLAIM, "receipts": [receipt]}).problem == (
        404,
        "not_found",
    )


def cut_before_the_deal(events):
    return events[:2]


def seat_somebody_else(events):
    events[2]["data"]["player"] = "friend"
    return events


def make_unreadable(events):
    events[4]["type"] = "stock_drawn_anew"
    return events


def break_the_first(events):
    events[0]["data"]["commitment"] = "00" * 32
    return events


@pytest.mark.parametrize(
    "rewrite", [cut_before_the_deal, seat_somebody_else, make_unreadable, break_the_first]
)
def test_no_rewrite_keeps_out_a_player_with_a_receipt(played, redis, rewrite):
    game, ada, other, receipt = played
    store(redis, resealed(rewrite(ada.view(f"{game}/export")["events"]))["events"])
    unlist(ada, receipt)
    dispute = other.done(other.post(f"{game}/disputes", {**CLAIM, "receipts": [receipt]}))
    assert "contradicted_receipt" in codes(dispute) and dispute["record"] is None


def test_a_players_own_evidence_reaches_the_operator_and_no_opponent(anyone, operator):
    game, (ada, other) = seat_people(anyone, 2)
    evidence = {"findings": ["I asked for no practice game."], "kept": {"cards": ["x" * 100_000]}}
    opened = ada.post(f"{game}/disputes", {**CLAIM, "evidence": evidence})
    path, dispute = opened.headers["Location"], ada.done(opened)
    assert dispute["evidence"] == operator.view(path)["evidence"] == evidence
    assert dispute["record"] is None and other.view(path)["evidence"] is None
    unreadable = json.dumps({**CLAIM, "evidence": {"kept": {"n": 0}}}).replace(
        "0", "-" + "9" * 4300
    )
    assert "400 digits" in ada.post(f"{game}/disputes", raw=unreadable).json["detail"]
    too_much = {**CLAIM, "evidence": {"kept": {"cards": "x" * 300_000}}}
    assert ada.post(f"{game}/disputes", too_much).problem == (413, "too_large")


def test_a_dispute_a_ruling_and_a_replay_happen_once_however_often_they_are_sent(played, operator):
    game, ada, other, receipt = played

    def race(caller, path, body):
        with ThreadPoolExecutor(6) as pool:
            replies = list(pool.map(lambda _: caller.post(path, body, key="once").ok, range(6)))
        assert len({each["id"] for each in replies}) == 1
        return replies[0]["id"]

    assert ada.post(f"{game}/disputes", {**CLAIM, "hand": 9}, key="once").status == 422
    dispute = race(ada, f"{game}/disputes", CLAIM)
    assert race(other, f"{game}/disputes", CLAIM) != dispute
    assert len(ada.all_of(f"{game}/disputes")) == 2
    race(operator, ruling := f"/v1/disputes/{dispute}/ruling", RULING)
    assert len(ada.view(f"/v1/disputes/{dispute}")["rulings"]) == 1
    race(ada, "/v1/replays", replay := {"game": receipt["game"]})
    for caller, path, changed in [
        (ada, f"{game}/disputes", {**CLAIM, "claim": "Another."}),
        (operator, ruling, {**RULING, "outcome": "rejected"}),
        (ada, "/v1/replays", {**replay, "review": 0}),
    ]:
        assert caller.post(path, changed, key="once").problem == (422, "idempotency_key_reused")


def test_a_dispute_waits_on_neither_the_limit_of_replays_nor_their_queue(guarded, quiet_url):
    game, (ada, other) = seat_people(guarded, 2)
    replay = {"game": other.command(game, "resign").ok["view"]["id"]}
    first = ada.post("/v1/replays", replay, key="first").ok
    assert [ada.post("/v1/replays", replay).status for _ in range(120)] == [202] * 119 + [429]
    assert ada.post("/v1/replays", replay, key="first").ok == first
    opened = ada.post(f"{game}/disputes", CLAIM)
    connect(quiet_url).delete("rq:queue:disputes")
    with worker("disputes", quiet_url), worker("sweeper", quiet_url):
        assert ada.done(opened)["report"]["verdict"] == "sound"
    assert ada.view(f"/v1/replays/{first['id']}")["status"] == "queued"


def test_a_game_rewritten_to_look_too_new_does_not_stop_the_ratings(travel):
    game, (ada, other) = seat_people(travel.anyone, 2)
    receipt = other.command(game, "resign").ok["view"]["receipt"]
    travel.services.log.position_of(travel.services.games.load(receipt["game"]))
    events = ada.get(f"{game}/export").ok["events"]
    events[0]["data"]["revision"] = 99
    store(travel.services.redis, resealed(events)["events"])
    unlist(ada, receipt)
    travel.run_the_archivist()
    assert travel.services.database.run(rating_tables.read_cursor).size == 1
