"""Whole games, under load, while the deployment is damaged."""

import subprocess
from itertools import islice
from uuid import uuid4

import pytest

from rummy_events.store.archive.pairing import pair
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from tests.support.api import Caller, seat_people
from tests.support.databases import Postgres
from tests.support.faults import Crowd, Deployment, Monitor, wreak_havoc
from tests.support.servers import RUMMY, clean_environ, eventually
from tests.support.topologies import Cluster, Node, Sentinels
from tests.support.tournament_faults import play_through_faults

pytestmark = pytest.mark.slow


def test_nothing_is_lost_or_doubled_when_everything_is_killed_and_paused(tmp_path):
    with (
        Node(tmp_path) as store,
        Postgres() as postgres,
        Deployment(
            tmp_path, {"REDIS_URL": store.url, "DATABASE_URL": postgres.new_database()}
        ) as deployment,
        Crowd(deployment, 4) as crowd,
        Monitor(deployment, crowd, pause=3) as monitor,
    ):
        crowd.play_on(50)
        for _ in islice(wreak_havoc(deployment, store, postgres, seed=1), 7):
            crowd.play_on(50)
        crowd.reckon()
        monitor.reckon()
        crowd.reckon_ratings()


def test_programs_finish_a_tournament_when_everything_is_killed_and_paused(tmp_path):
    told = play_through_faults(tmp_path, 4, 2, seed=1, pause=0.5, longest=600, most_faults=7)
    assert told["games"] == 4


@pytest.mark.parametrize("is_planned", [False, True])
def test_games_play_through_a_sentinel_failover(tmp_path, is_planned):
    with (
        Sentinels(tmp_path) as store,
        Deployment(tmp_path, store.environ) as deployment,
        Crowd(deployment, 4) as crowd,
    ):
        crowd.play_on(150)
        if is_planned:
            eventually(lambda: store.sentinels[0].ask("SENTINEL", "FAILOVER", "rummy"))
        else:
            store.primary.kill()
        eventually(lambda: any(each.has_replicas(1) for each in store.replicas))
        crowd.play_on(150)
        crowd.reckon()


def test_games_play_on_three_shards_and_through_the_loss_of_one(tmp_path):
    with (
        Cluster(tmp_path) as store,
        Deployment(tmp_path, store.environ) as deployment,
        Crowd(deployment, 6) as crowd,
    ):
        crowd.play_on(150)
        assert all(each.client.dbsize() for each in store.primaries)
        store.primaries[1].kill()
        eventually(lambda: store.nodes[4].client.role()[0] == b"master")
        store.primaries[1].start()
        crowd.play_on(150)
        crowd.reckon()

        person, game, *_ = crowd.games[0]
        claim = person.call(f"{game}/disputes", {"hand": 1, "claim": "?"})
        replay = person.call("/v1/replays", {"game": claim["game"]})
        for job in (f"/v1/disputes/{claim['id']}", f"/v1/replays/{replay['id']}"):
            assert eventually(lambda job=job: person.call(job)["report"])["verdict"] == "sound"
        for command in (["rebuild"], ["check"], ["backup", tmp_path / "backup"]):
            subprocess.run([*RUMMY, *command], env=clean_environ(**store.environ), check=True)


def test_a_game_plays_on_while_its_slot_moves(tmp_path, make_app):
    with Cluster(tmp_path) as store:
        url, more = store.environ["REDIS_URL"], store.environ
        pair(more["DATABASE_URL"], redis := connect(url))
        game, people = seat_people(Caller(make_app(url, **more)), 2)
        slot = redis.keyslot(keys.EVENTS(game.rpartition("/")[2]))
        source = store.primaries[(3 * slot + 2) // 16384]
        target = next(each for each in store.primaries if each is not source)

        def take_a_turn():
            mover = Caller(make_app(url, **more), people[people[0].view(game)["turn"]].token)
            drawn = mover.command(game, "draw_stock").ok["events"][0]["private"]
            assert mover.command(game, "discard", key=uuid4().hex, **drawn).status == 200

        take_a_turn()
        for node, state, other in ((target, "IMPORTING", source), (source, "MIGRATING", target)):
            name = other.ask("CLUSTER", "MYID")
            node.client.execute_command("CLUSTER", "SETSLOT", slot, state, name)
        take_a_turn()
        moved = source.ask("CLUSTER", "GETKEYSINSLOT", slot, 100)
        source.client.migrate("127.0.0.1", target.port, moved, 0, 1000)
        take_a_turn()
