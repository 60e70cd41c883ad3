"""Requests whose cost their caller can choose. Each is charged what it took, and gives way."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from rummy_events.store.redis.allowances import Allowance, Allowances
from rummy_events.store.redis.connection import connect
from rummy_game.rules.best_contract import best_melds
from rummy_service.access import limits
from tests.support.api import Caller
from tests.support.costly_games import LONG_SUIT, long_suit
from tests.support.long_games import store
from tests.support.servers import Server

TOO_FAST = (429, "rate_limited")
PLAYS = f"/plays?cards={','.join(LONG_SUIT)}"


def costly_table(anyone, redis, hand=1):
    """The game, whoever holds the long suit and is to play, and another who sits there."""
    people = [anyone.new_player() for _ in range(5)]
    dealt = long_suit([each.id for each in people], hand)
    return store(redis, [dealt]), people[dealt.to_act], people[dealt.to_act - 1]


@pytest.fixture
def tight(guarded, monkeypatch):
    """An allowance that any costly request uses up, on however fast a machine."""
    for module in ("cpu_time", "throttle"):
        budget = limits.Budget("seconds of CPU time", 0.001, 0.002, 60)
        monkeypatch.setattr(f"rummy_service.access.{module}.CPU_TIME", budget)
    monkeypatch.setattr("rummy_service.access.cpu_time._LEAST_CHARGE_SECONDS", 0.005)
    return guarded


@pytest.mark.slow
def test_the_default_allowance_stops_costly_plays_long_before_their_count(guarded, quiet_url):
    game, holder, _ = costly_table(guarded, connect(quiet_url))
    refused = next(x for _ in range(200) if (x := holder.get(game + PLAYS)).status != 200)
    assert refused.problem == TOO_FAST and "CPU time" in refused.json["detail"]


@pytest.mark.parametrize("path", [PLAYS, "", "/hint"], ids=["plays", "legal", "hint"])
def test_a_caller_in_debt_can_still_play_and_a_neighbour_is_not_stopped(tight, quiet_url, path):
    game, holder, other = costly_table(tight, connect(quiet_url), hand=3)
    for _ in range(2):
        best_melds.cache_clear()
        assert holder.get(game + path).status in (200, 429)
    for refused in (f"{game}/plays?cards=3H", f"{game}/hint", f"{game}?at=9", "/v1/games"):
        assert holder.get(refused).problem == TOO_FAST
    assert other.get("/v1/rulesets").status == 200
    for needed in (game, f"{game}/events?after={holder.view(game)['seq'] - 3}", "/v1/feed"):
        assert holder.get(needed).status == 200
    assert holder.command(game, "discard", card="KH").ok


def test_a_deep_debt_is_not_forgiven(quiet_url):
    allowances, account = Allowances(connect(quiet_url)), [(Allowance("time", 1, 60), "ada")]
    waits = [allowances.take(account, 0.9, on_credit=True) for _ in range(8)]
    assert waits[0] == 0 and min(waits[2:]) > 50


@pytest.mark.slow
def test_other_requests_are_served_in_the_middle_of_a_long_search(tmp_path):
    with Server(tmp_path, WEB_CONCURRENCY="1") as server, ThreadPoolExecutor() as pool:
        anyone = Caller(server.url, checked=False)
        redis, served = connect(f"unix://{server.data}/redis.sock"), []
        # Each hand has another contract, so no search is answered from the cache of the last.
        for hand, path in ((1, PLAYS), (3, "/hint"), (6, "")):
            game, holder, other = costly_table(anyone, redis, hand)
            other.view(game)
            search = pool.submit(holder.get, game + path)
            served.append(
                next(n for n in count() if search.done() or not anyone.get("/healthz").ok)
            )
            assert search.result().status == 200
    # Without giving way, a few are served while the request waits for Redis.
    assert min(served) > 12
