"""Disputes as release 0.2.0 stored them become streams at the first start."""

import json
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import insert, select

from rummy_events import upgrade
from rummy_events.store import compression
from rummy_events.store.archive.tables import OLD_DISPUTES
from rummy_events.store.redis import snapshots
from rummy_events.store.redis.idempotency import RequestKey
from rummy_proof import times
from rummy_service.launch.archive import ready_archive
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller, seat_people
from tests.support.servers import ARCHIVES, worker

UPHELD = {"outcome": "upheld", "note": "So it is."}


def store_old(redis, dispute, view, player, *entries):
    claim = {
        **{name: view["receipt"][name] for name in ("game", "seq", "hash")},
        "at": times.now(),
        "hand": 1,
        "player": player,
        "players": [player],
        "receipts": [],
        "text": f"Claim {dispute} ♥",
        "evidence": {"keys": [view["receipt"]["key"]], "receipt": view["receipt"]},
        "own_evidence": {"findings": ["Odd."], "kept": {"z": 1, "a": 2}},
    }
    redis.xadd(f"dispute:{dispute}", {"type": "claim", "data": json.dumps(claim)}, "0-1")
    for entry in entries:
        redis.xadd(f"dispute:{dispute}", entry)
    redis.zadd("disputes:open", {dispute: 0})
    redis.zadd(f"game:{{{view['id']}}}:disputes", {dispute: 0})


def archive_old(services, dispute, view):
    packed = compression.pack([snapshots.take(services.redis, f"dispute:{dispute}")])
    row = {"id": dispute, "game": view["id"], "is_ruled": False, "entries": 2, "snapshot": packed}
    services.database.run(lambda db: db.execute(insert(OLD_DISPUTES).values(row)))


def ruling(note, key=(b"", b"")):
    data = json.dumps({"at": times.now(), "outcome": "upheld", "note": note})
    return {"type": "ruling", "data": data, "key": key[0], "request": key[1]}


def test_old_disputes_come_across_once_whole_and_with_no_old_news(make_app, quiet_url):
    services = (anyone := Caller(make_app(quiet_url))).server.extensions["rummy"]
    redis, operator = services.redis, Caller(anyone.server, OPERATOR_TOKEN)
    game, (ada, bob) = seat_people(anyone, 2)
    view, failed = (
        bob.command(game, "resign").ok["view"],
        {"type": "report", "data": '{"error":"x"}'},
    )
    key = RequestKey.of("operator", "disputes.rule", "k", tuple(UPHELD.values()))
    store_old(redis, "a1", view, ada.id)
    store_old(redis, "b2", view, ada.id, failed, ruling(UPHELD["note"], key))
    store_old(redis, "c3", view, ada.id, {"type": "ruling", "data": "junk"})
    store_old(redis, "d4", view, ada.id, {"type": "report", "data": '{"report":{"answers":null}}'})
    store_old(redis, "e5", view, ada.id, failed)
    archive_old(services, "e5", view)
    redis.delete("dispute:e5")
    # This one was archived, and then came back to Redis for a second ruling.
    archive_old(services, "b2", view)
    redis.xadd("dispute:b2", ruling("Again."))
    cursor = ada.view("/v1/feed")["next"]

    with ThreadPoolExecutor(3) as starts:
        list(starts.map(lambda _: ready_archive(ARCHIVES[quiet_url], redis), range(3)))

    ruled = operator.post("/v1/disputes/b2/ruling", UPHELD, key="k").ok
    assert [each["note"] for each in ruled["rulings"]] == [UPHELD["note"], "Again."]
    assert (ruled["claim"], ruled["error"]) == ("Claim b2 ♥", "x")
    assert list(ruled["evidence"]["kept"]) == ["z", "a"]
    assert operator.all_of("/v1/disputes?ruled=true") == [ruled]
    with worker("sweeper", quiet_url), worker("disputes", quiet_url):
        audited = ada.wait_for("/v1/disputes/a1", lambda dispute: dispute["report"])
    assert audited["report"]["verdict"] == "sound"
    assert [each["id"] for each in ada.all_of(f"{game}/disputes")] == ["a1", "b2", "e5"]
    assert ada.view(f"/v1/feed?after={cursor}")["items"] == []
    # What cannot be read is left as it was, for `rummy check` to name.
    assert upgrade.old_disputes(services) == ["c3", "d4"] and redis.xlen("dispute:c3") == 2
    assert not redis.exists("dispute:a1", "dispute:b2", "dispute:{c3}:events")
    assert services.database.rows(select(OLD_DISPUTES)) == []


def test_an_archived_dispute_goes_straight_back_to_the_archive(make_app, quiet_url):
    """Starts that race may each undo the other's attempt, and leave that to the archivist."""
    services = (anyone := Caller(make_app(quiet_url))).server.extensions["rummy"]
    game, (ada, _) = seat_people(anyone, 2)
    failed = {"type": "report", "data": '{"error":"x"}'}
    store_old(services.redis, "a1", view := ada.view(game), ada.id, failed)
    archive_old(services, "a1", view)
    services.redis.delete("dispute:a1")
    upgrade.move_disputes(services)
    assert not services.redis.exists("dispute:{a1}:events")
    assert ada.view("/v1/disputes/a1")["error"] == "x"


def test_a_slower_start_leaves_a_waiting_dispute_in_redis(make_app, quiet_url):
    services = (anyone := Caller(make_app(quiet_url))).server.extensions["rummy"]
    game, (ada, _) = seat_people(anyone, 2)
    store_old(services.redis, "a1", ada.view(game), ada.id)
    read_earlier = upgrade._old_entries(services, "a1")
    upgrade.move_disputes(services)
    upgrade._write_as_stream(services, "a1", read_earlier)
    assert services.disputes.is_pending("a1")


def test_a_restore_writes_nothing_before_it_has_marked_the_store(make_app, quiet_url):
    services = (anyone := Caller(make_app(quiet_url))).server.extensions["rummy"]
    game, (ada, _) = seat_people(anyone, 2)
    store_old(services.redis, "a1", view := ada.view(game), ada.id)
    archive_old(services, "a1", view)
    ready_archive(ARCHIVES[quiet_url], services.redis, is_restoring=True)
    assert services.database.rows(select(OLD_DISPUTES)) and not services.disputes.find("a1")
