"""When the store goes back in time, the key that signed what is lost never signs again."""

import subprocess

import msgspec
import pytest

from rummy_events.store.archive.pairing import pair
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_proof.chain.ed25519 import new_private_key
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.chain.succession import Succession
from tests.support.api import Caller, seat_people
from tests.support.exports import KEY
from tests.support.servers import ARCHIVES, Server, complaint, eventually, redis_server, rummy
from tests.support.topologies import Node

pytestmark = pytest.mark.slow


@pytest.fixture
def store(tmp_path):
    with Node(tmp_path) as node:
        pair(ARCHIVES[node.url], node.client)
        yield node


def log_of(folder):
    (file,) = folder.glob("**/*.incr.aof")
    return file


def lose_a_move(store, mover, game, meanwhile=lambda: None):
    size = log_of(store.folder).stat().st_size
    receipt = mover.command(game, "draw_stock").ok["view"]["receipt"]
    meanwhile()
    store.kill()
    with log_of(store.folder).open("r+b") as file:
        file.truncate(size)
    store.start()
    return receipt


def answered(who, path):
    return eventually(lambda: (reply := who.get(path)).status == 200 and reply.json)


def test_running_processes_all_take_one_new_key_and_say_so(make_app, store, caplog):
    game, (ada, bob) = seat_people(Caller(make_app(store.url)), 2)
    other = Caller(make_app(store.url), bob.token)
    assert other.view(game)["receipt"]["key"] == KEY
    lost = lose_a_move(store, ada, game)
    assert answered(ada, game)["seq"] == lost["seq"] - 1
    again = ada.command(game, "resign").ok["view"]["receipt"]
    assert again["key"] != KEY and answered(other, game)["receipt"] == again
    assert "has lost history" in caplog.text
    new, old = other.all_of("/v1/keys")
    assert Endorsement(KEY, again["key"], new.pop("endorsement")).is_genuine()
    assert (new, old["key"]) == ({"key": again["key"], "current": True, "endorsed_by": KEY}, KEY)
    assert old["lost_history_at"]


def test_a_later_process_learns_of_it_from_the_archive_even_if_the_new_key_is_lost_too(
    make_app, store
):
    game, (ada, _) = seat_people(Caller(make_app(store.url)), 2)
    used = []
    for _ in range(2):
        ada = Caller(make_app(store.url), ada.token)
        used.append(lose_a_move(store, ada, game, ada.server.extensions["rummy"].close)["key"])
        store.client.delete(keys.SUCCESSIONS())
    listed = [each["key"] for each in Caller(make_app(store.url)).all_of("/v1/keys")]
    assert len(listed) == 3 and set(listed[1:]) == set(used)


def test_a_restart_that_loses_nothing_keeps_the_key(make_app, store):
    game, (ada, _) = seat_people(Caller(make_app(store.url)), 2)
    receipt = ada.command(game, "draw_stock").ok["view"]["receipt"]
    store.kill()
    store.start()
    assert answered(ada, game)["receipt"] == receipt


def test_whoever_writes_to_redis_cannot_add_a_key(make_app, quiet_url):
    forged = msgspec.structs.replace(Succession.after(new_private_key(), "then"), old=KEY)
    connect(quiet_url).hset(keys.SUCCESSIONS(), KEY, msgspec.json.encode(forged))
    assert [each["key"] for each in Caller(make_app(quiet_url)).all_of("/v1/keys")] == [KEY]
    connect(quiet_url).set(keys.RESTORED(), "")
    new, _ = Caller(make_app(quiet_url)).all_of("/v1/keys")
    assert new["key"] not in (KEY, forged.new)


def test_after_a_restore_the_old_key_does_not_sign(make_app, quiet_url, tmp_path):
    game, (ada, _) = seat_people(Caller(make_app(quiet_url)), 2)
    rummy("backup", tmp_path / "backup", REDIS_URL=quiet_url)
    with redis_server(tmp_path / "new") as url:
        said = rummy("restore", tmp_path / "backup", REDIS_URL=url).stdout
        assert "replaced or revoked work again" in said and "erased names" in said
        signers = [Caller(make_app(url), ada.token).view(game)["receipt"]["key"] for _ in range(2)]
        assert signers[0] == signers[1] != KEY


def test_two_servers_on_one_store_must_have_one_key(make_app, quiet_url):
    make_app(quiet_url)
    eventually(lambda: connect(quiet_url).exists(keys.SIGNING()))
    secrets = {"RUMMY_SIGNING_KEY": new_private_key(), "RUMMY_OPERATOR_TOKEN": "x"}
    assert "another key" in complaint("api", "--port", 0, REDIS_URL=quiet_url, **secrets)


def test_serve_notices_a_file_that_was_cut_short_and_tells_how_to_mend_a_spoilt_one(tmp_path):
    server = Server(tmp_path).start()
    game, (ada, _) = seat_people(Caller(server.url), 2)
    size = log_of(server.data).stat().st_size
    lost = ada.command(game, "draw_stock").ok["view"]["receipt"]
    server.kill_everything()
    with log_of(server.data).open("r+b") as file:
        file.truncate(size)
        file.truncate(size + 4096)
    advice = complaint("serve", "--port", 0, "--data", server.data)
    subprocess.run(advice.split("`")[1].split(), input=b"y\n", check=True)
    with server:
        assert "has lost history" in server.log.read_text()
        view = ada.view(game)
        assert view["seq"] == lost["seq"] - 1 and view["receipt"]["key"] != lost["key"]
    with server:
        assert ada.view(game)["receipt"] == view["receipt"]
        assert "has lost history" not in server.log.read_text()
