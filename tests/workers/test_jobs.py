import socket
import time
from contextlib import ExitStack

import pytest
from sqlalchemy import text

from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_game.lobby import NewGame
from rummy_workers.fair_queue import FairQueue
from rummy_workers.heartbeats import Heartbeats
from rummy_workers.sweeper import sweep
from tests.support.api import Caller
from tests.support.databases import ledger_on, stores_on
from tests.support.servers import complaint, eventually, worker

BOTS_ALONE = NewGame("straight", bots=["medium"] * 4, options={"target": 50})


def test_the_sweeper_resumes_a_game_whose_job_was_never_queued(ledger):
    game = ledger.set_table("host", BOTS_ALONE)
    assert eventually(lambda: ledger.load(game.id).table.winners)


def test_a_job_is_harmless_twice_and_a_finished_game_leaves_nothing_behind(quiet_url):
    redis = connect(quiet_url)
    ledger, queues = (stores := stores_on(quiet_url)).games, stores.queues
    game = ledger.set_table("host", BOTS_ALONE)
    for _ in range(5):
        queues.call_turn(game, stores.store.uptime.latest)
    with worker("turns", quiet_url), worker("turns", quiet_url), worker("sweeper", quiet_url):
        eventually(lambda: ledger.load(game.id).table.winners)
        eventually(lambda: not redis.keys("rq:job:*") and not redis.keys("{agenda}*"))
    assert [step.record.event.type for step in ledger.history(game.id)].count("game_ended") == 1


@pytest.mark.slow
def test_the_api_is_ready_only_with_each_kind_of_worker_and_the_archive(quiet_url, make_app):
    anyone = Caller(app := make_app(quiet_url))
    services = app.extensions["rummy"]
    assert anyone.get("/healthz").status == 200
    with ExitStack() as workers:
        for role, lack in (
            ("turns", "bot worker"),
            ("sweeper", "sweeper"),
            ("archivist", "archivist"),
        ):
            assert eventually(lambda lack=lack: f"No {lack}" in anyone.get("/readyz").text)
            workers.enter_context(worker(role, quiet_url))
        assert eventually(lambda: anyone.get("/readyz").status == 200)
        services.redis.delete(keys.HEARTBEATS())  # As when the queue's Redis restarts.
        assert eventually(lambda: anyone.get("/readyz").status == 200)
        assert services.redis.connection_pool.connection_kwargs["socket_timeout"] == 2
        services.database.run(lambda db: db.execute(text("DROP TABLE identity")))
        assert "archive does not answer" in anyone.get("/readyz").json["detail"]


def test_a_sweeper_that_has_stopped_is_missed(quiet_url):
    redis = connect(quiet_url)
    for role in ("turns", "sweeper", "archivist"):
        Heartbeats(redis).beat(role)
    assert Heartbeats(redis).complaint() is None and Heartbeats(redis).complaint("another host")
    redis.hset(keys.HEARTBEATS(), f"sweeper {socket.gethostname()}", time.time() - 7)
    assert "No sweeper" in complaint("worker", "--check", REDIS_URL=quiet_url)
    down = {"REDIS_URL": quiet_url, "RUMMY_QUEUE_URL": "unix:///nowhere"}
    assert "RUMMY_QUEUE_URL" in complaint("worker", "--check", **down)


def test_without_its_store_the_api_says_when_to_try_again(tmp_path, make_app):
    reply = Caller(make_app(f"unix://{tmp_path}/gone")).post("/v1/players", {"name": "Ada"})
    assert reply.problem == (503, "store_unavailable") and reply.headers["Retry-After"] == "1"


def test_somebody_with_one_game_does_not_wait_behind_another_with_many(quiet_url):
    ledger, line = ledger_on(quiet_url), FairQueue(connect(quiet_url))
    many = [ledger.set_table("greedy", BOTS_ALONE) for _ in range(20)]
    assert all(map(line.join, many)) and not any(map(line.join, many))
    one, served = ledger.set_table("modest", BOTS_ALONE), [line.next(), line.next()]
    for _ in range(18):
        line.join(one)
        served += [line.next(), line.next()]
    assert served[2] == one.id and set(served) == {one.id, *(game.id for game in many)}


def test_lost_jobs_come_back_behind_any_backlog(quiet_url):
    ledger, queues = (stores := stores_on(quiet_url)).games, stores.queues
    for _ in range(210):
        queues.call_turn(ledger.set_table("host", BOTS_ALONE), stores.store.uptime.latest)
    queues.turns.pop_job_id()
    queues.turns.pop_job_id()
    queues.fair_queue.next()
    assert eventually(
        lambda: sweep(stores) >= 0 and len(queues.fair_queue) == len(queues.turns) == 210
    )
