"""A store that is down, full, read-only, unsafe, or short of its replicas."""

import signal

import pytest

from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_service.launch.checks import check_durable, check_may_publish
from rummy_service.settings import CannotStart
from tests.support.api import Caller, seat_people
from tests.support.servers import complaint, eventually, free_port
from tests.support.topologies import Node

pytestmark = pytest.mark.slow

TROUBLE = {
    "down": (Node.kill, Node.start),
    "paused": (
        lambda node: node.process.send_signal(signal.SIGSTOP),
        lambda node: node.process.send_signal(signal.SIGCONT),
    ),
    "full": (
        lambda node: node.client.config_set("maxmemory", 1),
        lambda node: node.client.config_set("maxmemory", 0),
    ),
    "read-only": (
        lambda node: node.client.replicaof("127.0.0.1", free_port()),
        lambda node: node.client.replicaof("NO", "ONE"),
    ),
}


@pytest.mark.parametrize(("harm", "mend"), TROUBLE.values(), ids=TROUBLE)
def test_the_api_answers_503_writes_nothing_by_halves_and_recovers(harm, mend, tmp_path, make_app):
    with Node(tmp_path) as store:
        game, (mover, _) = seat_people(Caller(make_app(store.url)), 2)
        before = mover.view(game)
        harm(store)
        refused = mover.command(game, "resign", key="k")
        assert refused.problem == (503, "store_unavailable") and refused.headers["Retry-After"]
        mend(store)
        assert mover.view(game) == before
        assert len(mover.command(game, "resign", key="k").ok["events"]) == 3


def test_a_move_is_neither_acknowledged_nor_signed_until_a_replica_has_it(tmp_path, make_app):
    with Node(tmp_path) as store, Node(tmp_path, f"replicaof 127.0.0.1 {store.port}") as replica:
        eventually(lambda: store.has_replicas(1))
        game, (mover, other) = seat_people(Caller(make_app(store.url)), 2)
        key = keys.EVENTS(mover.view(game)["id"])
        assert replica.client.xlen(key) == 4
        replica.kill()
        assert mover.command(game, "draw_stock", key="k").status == 503
        newcomer = Caller(make_app(store.url), other.token)
        assert store.client.xlen(key) == 5 and newcomer.get(game).status == 503
        assert Caller(make_app(store.url, RUMMY_REPLICAS="0"), other.token).view(game)["seq"] == 5
        replica.start()
        eventually(lambda: store.has_replicas(1))
        assert mover.command(game, "draw_stock", key="k").ok["view"]["seq"] == 5
        assert replica.client.xlen(key) == 5


@pytest.mark.parametrize("setting", ["appendonly no", "maxmemory-policy allkeys-lru"])
def test_it_refuses_a_redis_that_may_forget_whoever_vouches_for_it(setting, tmp_path):
    with Node(tmp_path, setting) as store:
        assert f"`{setting}`" in complaint(
            "worker", REDIS_URL=store.url, RUMMY_REDIS_IS_DURABLE="yes"
        )


def test_a_redis_that_hides_its_settings_must_be_vouched_for(tmp_path):
    with Node(tmp_path, 'rename-command CONFIG ""') as store:
        with pytest.raises(CannotStart, match="RUMMY_REDIS_IS_DURABLE=yes"):
            check_durable(store.url, vouched_for=False)
        check_durable(store.url, vouched_for=True)
    unsafe = Node(tmp_path, 'rename-command CONFIG ""', "appendonly no")
    with unsafe, pytest.raises(CannotStart, match="appendonly no"):
        check_durable(unsafe.url, vouched_for=True)


def test_a_cluster_needs_another_redis_for_the_queue():
    assert "RUMMY_QUEUE_URL" in complaint("worker", REDIS_URL="redis+cluster://127.0.0.1:1")


def test_a_user_with_no_channel_is_refused_at_the_start_and_loses_no_reply_later(
    quiet_url, make_app
):
    game, (mover, _) = seat_people(Caller(make_app(quiet_url)), 2)
    connect(quiet_url).execute_command("ACL", "SETUSER", "default", "resetchannels")
    assert mover.command(game, "resign").status == 200
    with pytest.raises(CannotStart, match="&games"):
        check_may_publish(quiet_url)


def test_a_sentinel_url_drops_no_option():
    pool = connect("rediss+sentinel://127.0.0.1:1/rummy?ssl_ca_certs=/ca.pem").connection_pool
    assert pool.connection_kwargs["ssl_ca_certs"] == "/ca.pem"
    assert pool.sentinel_manager.sentinel_kwargs["ssl_ca_certs"] == "/ca.pem"
    for url in (
        "rediss+sentinel://host/rummy?ssl_ca_cert=x",
        "redis+sentinel://host/rummy?ssl_ca_certs=x",
    ):
        with pytest.raises(ValueError, match="ssl_ca_cert"):
            connect(url)
