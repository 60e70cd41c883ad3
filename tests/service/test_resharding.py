"""Games play on while a cluster moves their slots, also to a node that is new."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from rummy_events.store.archive.pairing import pair
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from tests.support.api import Caller, seat_people
from tests.support.servers import eventually
from tests.support.topologies import Cluster, SlotMove

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        pair(cluster.environ["DATABASE_URL"], connect(cluster.environ["REDIS_URL"]))
        yield cluster


@pytest.fixture
def anyone(cluster, make_app):
    return Caller(make_app(cluster.environ["REDIS_URL"], **cluster.environ))


def take_a_turn(game, people):
    mover = people[people[0].view(game)["turn"]]
    drawn = mover.command(game, "draw_stock", key=uuid4().hex).ok["events"][0]["private"]
    assert mover.command(game, "discard", **drawn).status == 200
    assert mover.all_of("/v1/games?player=me")[0]["seq"] == mover.view(game)["seq"]


@pytest.mark.parametrize("moved", ["game", "feeds", "agenda"])
def test_a_game_plays_on_at_each_step_of_a_move_to_a_new_node(cluster, anyone, moved):
    game, people = seat_people(anyone, 2)
    take_a_turn(game, people)
    game_id = game.rpartition("/")[2]
    key = {
        "game": keys.EVENTS(game_id),
        "feeds": keys.FEED_GAME(game_id),
        "agenda": keys.DUE("agenda"),
    }
    move = SlotMove(cluster, key[moved], cluster.add_shard())
    for step in (move.begin, move.move_keys, move.finish):
        step()
        take_a_turn(game, people)


def test_a_move_waits_while_its_games_keys_are_on_two_nodes(cluster, anyone):
    game, people = seat_people(anyone, 2)
    take_a_turn(game, people)
    stream = keys.EVENTS(game.rpartition("/")[2])
    move = SlotMove(cluster, stream, cluster.add_shard())
    move.begin()
    move.move_keys(stream)

    def refusals():
        stats = [node.client.info("errorstats") for node in (move.source, move.target)]
        return sum(each.get("errorstat_TRYAGAIN", {"count": 0})["count"] for each in stats)

    with ThreadPoolExecutor() as threads:
        before, turn = refusals(), threads.submit(take_a_turn, game, people)
        # redis-py by itself gives up after 16.
        eventually(lambda: turn.done() or refusals() > before + 20)
        move.move_keys()
        move.finish()
        turn.result()


def test_a_move_of_a_slot_that_is_left_half_done_gives_503_and_loses_nothing(cluster, anyone):
    game, people = seat_people(anyone, 2)
    take_a_turn(game, people)
    before, stream = people[0].view(game), keys.EVENTS(game.rpartition("/")[2])
    move = SlotMove(cluster, stream, cluster.add_shard())
    move.begin()
    move.move_keys(stream)
    mover = people[before["turn"]]
    assert mover.command(game, "draw_stock", key="k").problem == (503, "store_unavailable")
    move.finish()
    assert mover.command(game, "draw_stock", key="k").ok["view"]["seq"] == before["seq"] + 1
