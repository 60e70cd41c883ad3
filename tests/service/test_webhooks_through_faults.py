"""Webhooks on real workers, with bad receivers, busy apps, kills and a restore."""

import re
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack

import pytest

from rummy_events.notices import Notice
from rummy_events.store.archive.pairing import pair
from rummy_events.store.redis.connection import connect
from rummy_proof import times
from tests.conftest import OPERATOR_TOKEN
from tests.service.test_metrics_check_and_backup import metrics
from tests.support.api import Caller
from tests.support.servers import Server, clean_environ, eventually, free_port, rummy, worker
from tests.support.topologies import Cluster
from tests.support.webhooks import WEBHOOK, Receiver, set_webhook, webhook_worker
from tests.test_docs import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def served(folder, receiver):
    return Server(
        folder,
        RUMMY_WEBHOOK_ALLOW=f"{receiver.endpoint},localhost:{receiver.server_port}",
        RUMMY_OPERATOR_TOKEN=OPERATOR_TOKEN,
        RUMMY_LOG_LEVEL="debug",
        WEB_CONCURRENCY="1",
    )


def invite(app):
    return app.create("gin", players=[app.player("ada").id]).rpartition("/")[2]


def test_a_busy_app_is_kept_up_with_while_others_receivers_hang(make_app, quiet_url, receiver):
    server = make_app(quiet_url, RUMMY_WEBHOOK_ALLOW=receiver.endpoint)
    operator, feeds = Caller(server, OPERATOR_TOKEN), server.extensions["rummy"].feeds

    def app_with(path, notices):
        app = operator.new_app()
        assert set_webhook(app, f"http://{receiver.endpoint}{path}").ok
        news = [Notice("game_ended", app.id, "g", seq) for seq in range(notices)]
        feeds.announce(app.id, 1, news, times.now(), 60)
        return app

    def answer(got):
        if got.path == "/busy":
            return 500 if got.notice["seq"] < 50 else 200
        return receiver.hang() if got.path == "/hang" else receiver.trickle(b"HTTP/1.1 200 OK\r\n")

    receiver.answer, stuck = answer, [app_with(x, 100) for x in ("/hang", "/trickle") * 3]
    with (
        worker("sweeper", quiet_url),
        webhook_worker(quiet_url, RUMMY_WEBHOOK_ALLOW=receiver.endpoint),
    ):
        eventually(lambda: len(receiver.got) >= 6 * 16)
        busy = app_with("/busy", 2000)
        eventually(lambda: metrics(operator).get(("rummy_webhook_pending", busy.id)) == 50, 90)
    delivered = {each.notice["seq"] for each in receiver.got if each.path == "/busy"}
    assert delivered == set(range(2000))
    assert [each.get(WEBHOOK).ok["pending"] for each in stuck] == [100] * 6


def test_the_server_is_not_ready_while_deliveries_have_no_worker(make_app, quiet_url, receiver):
    allow = {"RUMMY_WEBHOOK_ALLOW": receiver.endpoint}
    operator = Caller(make_app(quiet_url, **allow), OPERATOR_TOKEN)
    with ExitStack() as workers:
        for role in ("turns", "sweeper", "archivist"):
            workers.enter_context(worker(role, quiet_url))
        eventually(lambda: operator.get("/readyz").status == 200)
        invite(app := operator.new_app())
        assert set_webhook(app, receiver.url).ok
        eventually(lambda: "No webhook worker" in operator.get("/readyz").text)
        workers.enter_context(webhook_worker(quiet_url, **allow))
        eventually(lambda: receiver.got and operator.get("/readyz").status == 200)


def test_each_notice_arrives_under_one_id_whatever_is_killed(tmp_path, receiver):
    accepted, logs = set(), []
    with served(tmp_path, receiver) as server:
        app = Caller(server.url, OPERATOR_TOKEN).new_app()
        secret = set_webhook(app, f"http://localhost:{receiver.server_port}/?key=hush").ok["secret"]

        def kill_everything():
            server.kill_everything()
            logs.append(server.log.read_text())
            server.start()

        def accept(got):
            accepted.add(got.notice["game"])
            return 200

        games = []
        for victim in ("webhook_process", "queue.sock", "redis.sock", None):
            receiver.answer = lambda _: receiver.hang() if victim == "webhook_process" else 503  # noqa: B023
            eventually(lambda: app.get("/readyz").status == 200)
            games.append(invite(app))
            eventually(lambda: games[-1] in {each.notice["game"] for each in receiver.got})
            server.child(victim).kill() if victim else kill_everything()
            receiver.answer = accept
            eventually(lambda: accepted == set(games))
        eventually(lambda: app.get(WEBHOOK).json.get("pending") == 0)
        logs.append(server.log.read_text())
    ids = defaultdict(set)
    for each in receiver.got:
        ids[each.verified(secret)["data"]["game"]].add(each.id)
    assert [len(each) for each in ids.values()] == [1] * 4
    assert not [x for x in (secret.removeprefix("whsec_"), "hush") if x in "".join(logs)]


def test_after_a_restore_webhooks_wait_for_the_operator(tmp_path, receiver):
    backup, copy = tmp_path / "backup", tmp_path / "copy"
    with served(tmp_path, receiver) as server:
        app = Caller(server.url, OPERATOR_TOKEN).new_app()
        secret, game = set_webhook(app, receiver.url).ok["secret"], invite(app)
        eventually(lambda: app.get(WEBHOOK).ok["last_delivered_at"])
        assert rummy("backup", backup, "--data", server.data).returncode == 0
    before = receiver.take()[0]
    copy.mkdir()
    assert "POST /v1/webhooks/resume" in rummy("restore", backup, "--data", copy / "data").stdout
    with served(copy, receiver) as server:
        app, operator = Caller(server.url, app.token), Caller(server.url, OPERATOR_TOKEN)
        later = invite(app)
        assert set_webhook(app, receiver.url).ok["status"] == "paused"
        assert eventually(lambda: app.get(WEBHOOK).ok["behind_seconds"] > 2)
        assert receiver.got == [] and "rummy_webhooks_paused 1" in operator.get("/metrics").text
        assert [x["status"] for x in operator.post("/v1/webhooks/resume").ok["items"]] == ["on"]
        eventually(lambda: app.get(WEBHOOK).ok["pending"] == 0)
    after = {each.verified(secret)["data"]["game"]: each.id for each in receiver.got}
    assert after.keys() == {game, later} and after[game] != before.id


def test_the_example_in_the_docs_hears_of_an_invitation(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/webhooks.md").read_text(), re.DOTALL)
    port = free_port()
    environ = {"RUMMY_WEBHOOK_ALLOW": f"127.0.0.1:{port}", "RUMMY_OPERATOR_TOKEN": OPERATOR_TOKEN}
    with Server(tmp_path, WEB_CONCURRENCY="1", **environ) as server:
        code = code.replace("3000", str(port)).replace("http://127.0.0.1:8000", server.url)
        environ = clean_environ(APP_TOKEN=Caller(server.url, OPERATOR_TOKEN).new_app().token)
        said = subprocess.check_output([sys.executable, "-c", code], env=environ, timeout=60)
    assert said == b"Tell user-1: invited\n"


def test_a_cluster_delivers_and_tries_again(tmp_path, make_app, receiver):
    receiver.answer = lambda _: 200 if receiver.got[1:] else 500
    with Cluster(tmp_path) as cluster:
        environ = {**cluster.environ, "RUMMY_WEBHOOK_ALLOW": receiver.endpoint}
        url = environ.pop("REDIS_URL")
        pair(environ["DATABASE_URL"], connect(url))
        app = Caller(make_app(url, **environ), OPERATOR_TOKEN).new_app()
        with worker("sweeper", url, **environ), webhook_worker(url, **environ):
            secret, game = set_webhook(app, receiver.url).ok["secret"], invite(app)
            eventually(lambda: app.get(WEBHOOK).ok["last_delivered_at"])
            assert app.delete(WEBHOOK).ok["removed"]
    assert [each.verified(secret)["data"]["game"] for each in receiver.got[:2]] == [game] * 2
