"""Racing and repeated requests, sent through separate API instances as in a deployment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.api import Caller, seat_people

RACERS = 8


@pytest.fixture
def race(make_app, store_url):
    apps = [make_app(store_url) for _ in range(2)]

    def run(callers, request):
        start = Barrier(len(callers))

        def racer(number):
            caller = Caller(apps[number % 2], callers[number].token)
            start.wait()
            return request(caller)

        with ThreadPoolExecutor(len(callers)) as pool:
            return list(pool.map(racer, range(len(callers))))

    return run


def test_racing_commands_append_once(anyone, race):
    game, (mover, _) = seat_people(anyone, 2)
    replies = race([mover] * RACERS, lambda caller: caller.command(game, "draw_stock"))
    assert sorted(reply.status for reply in replies) == [200] + [409] * (RACERS - 1)
    assert mover.view(game)["seq"] == 5


def test_racing_retries_all_get_the_first_answer(anyone, race):
    game, (mover, _) = seat_people(anyone, 2)
    replies = race([mover] * RACERS, lambda caller: caller.command(game, "draw_stock", key="k"))
    assert {(reply.status, reply.text) for reply in replies} == {(200, replies[0].text)}
    assert mover.view(game)["seq"] == 5


def test_racing_creations_make_one_game(ada, race):
    body = {"ruleset": "basic", "bots": ["easy"]}
    replies = race([ada] * RACERS, lambda caller: caller.post("/v1/games", body, key="k"))
    assert {(reply.status, reply.text) for reply in replies} == {(201, replies[0].text)}


def test_racing_joins_fill_each_seat_once(ada, anyone, race):
    game = ada.create(visibility="public")
    replies = race([anyone.new_player() for _ in range(RACERS)], lambda caller: caller.sit(game))
    assert sorted(each.json["you"]["seat"] for each in replies if each.status == 200) == [
        0,
        1,
        2,
        3,
    ]
    assert [each.problem for each in replies if each.status != 200] == [(409, "game_full")] * 4
    assert [event["type"] for event in ada.events(game)].count("hand_dealt") == 1


def test_one_player_racing_for_seats_gets_one(ada, race):
    game = ada.create()
    replies = race([ada] * RACERS, lambda caller: caller.sit(game))
    assert [reply.status for reply in replies].count(200) == 1 and ada.view(game)["seq"] == 2


def test_a_late_repeat_gets_the_first_answer_even_if_it_would_be_legal_again(anyone):
    game, people = seat_people(anyone, 2)
    first = people[0].command(game, "draw_stock", key="k")
    people[0].command(game, "discard", card=first.ok["events"][0]["private"]["card"])
    drawn = people[1].command(game, "draw_stock", key="k").ok["events"][0]
    seq = people[1].command(game, "discard", card=drawn["private"]["card"]).ok["view"]["seq"]
    assert people[0].command(game, "draw_stock", key="k").text == first.text
    assert people[0].view(game)["seq"] == seq == 8


def test_a_repeated_resignation_and_a_repeated_seat_get_their_first_answers(ada):
    game = ada.create("basic", seats=2, bots=["easy"], practice={"dealer": 1})
    seated, resigned = ada.post(f"{game}/seats", {}, key="k"), ada.command(game, "resign", key="k")
    assert ada.command(game, "resign", key="k").ok == resigned.ok
    assert ada.post(f"{game}/seats", {}, key="k").ok == seated.ok


def test_a_key_is_for_one_request_of_one_caller(ada, bob):
    first = ada.post("/v1/games", {"ruleset": "basic"}, key="k").ok
    reused = ada.post("/v1/games", {"ruleset": "straight"}, key="k")
    assert reused.problem == (422, "idempotency_key_reused")
    assert bob.post("/v1/games", {"ruleset": "basic"}, key="k").ok["id"] != first["id"]


def test_a_refusal_is_not_kept(anyone):
    game, (mover, _) = seat_people(anyone, 2)
    assert mover.command(game, "discard", card="2C", key="k").status == 409
    assert mover.command(game, "draw_stock", key="k").status == 200


def test_keys_expire_after_a_day(anyone, redis):
    game, (mover, _) = seat_people(anyone, 2)
    view = mover.command(game, "draw_stock", key="k").ok["view"]
    assert 86_000 < redis.ttl(f"game:{{{view['id']}}}:requests") <= 86_400
