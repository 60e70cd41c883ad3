from rummy_events.store.connection import connect
from rummy_game.lobby import NewGame
from rummy_workers.queues import Queues
from tests.support.api import Caller
from tests.support.databases import ledger_on
from tests.support.servers import eventually, worker

BOTS_ALONE = NewGame("straight", bots=["medium"] * 4, options={"target": 50})


def test_the_sweeper_resumes_a_game_whose_job_was_never_queued(ledger):
    game = ledger.create("host", BOTS_ALONE).game
    assert eventually(lambda: ledger.load(game.id).table.winners)


def test_a_job_is_harmless_twice_and_a_finished_game_leaves_nothing_behind(quiet_url):
    redis = connect(quiet_url)
    ledger, queues = ledger_on(quiet_url), Queues(redis)
    game = ledger.create("host", BOTS_ALONE).game
    for _ in range(5):
        queues.call_turn(game, ledger.uptime.latest)
    with worker("turns", quiet_url), worker("turns", quiet_url), worker("sweeper", quiet_url):
        eventually(lambda: ledger.load(game.id).table.winners)
        eventually(lambda: not redis.keys("rq:job:*") and not redis.keys("{agenda}*"))
    assert [step.record.event.type for step in ledger.history(game.id)].count("game_ended") == 1


def test_the_api_is_ready_only_with_a_worker(quiet_url, make_app):
    anyone = Caller(make_app(quiet_url))
    assert anyone.get("/healthz").status == 200 and anyone.get("/readyz").status == 503
    with worker("turns", quiet_url):
        assert eventually(lambda: anyone.get("/readyz").status == 200)


def test_without_its_store_the_api_says_when_to_try_again(tmp_path, make_app):
    reply = Caller(make_app(f"unix://{tmp_path}/gone")).post("/v1/players", {"name": "Ada"})
    assert reply.problem == (503, "store_unavailable") and reply.headers["Retry-After"] == "1"
