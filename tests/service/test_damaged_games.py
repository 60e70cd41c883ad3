"""Somebody with access to Redis changes a stored game."""

import copy

import pytest

from rummy_events.store.redis import keys
from tests.support.api import Caller, seat_people
from tests.support.histories import HISTORIES, thaw

HISTORY = HISTORIES["straight-unfinished"]
GAME = f"/v1/games/{HISTORY['game']}"
LAST = len(HISTORY["entries"])
DRAW = [entry["type"] for entry in HISTORY["entries"]].index("stock_drawn") + 1


def edit(field, seq, change):
    def damage(redis):
        history = copy.deepcopy(HISTORY)
        entry = history["entries"][seq - 1]
        entry[field] = change(entry[field])
        thaw(redis, history)

    return damage


def delete(seq):
    return lambda redis: redis.xdel(HISTORY["key"], f"{seq}-0")


def another_card(text):
    return text.replace("S", "?").replace("H", "S").replace("?", "H")


DAMAGE = {
    "edited move": (edit("data", 7, lambda data: data.replace('"by"', '"by" ')), 7),
    "edited commitment": (edit("data", 1, str.upper), 1),
    "garbage": (edit("data", 9, lambda _: "\x00"), 9),
    "edited time": (edit("at", 8, lambda at: f"1{at[1:]}"), 8),
    "swapped hidden cards": (edit("private", 6, another_card), 6),
    "another card drawn": (edit("private", DRAW, lambda _: '{"card":"JK"}'), DRAW),
    "another secret": (edit("private", 1, lambda text: text.replace('":"', '":"00', 1)), 1),
    "deleted event": (delete(10), 10),
    "deleted last event": (delete(LAST), LAST),
}


@pytest.mark.parametrize(("damage", "seq"), DAMAGE.values(), ids=DAMAGE)
def test_the_server_says_so_signs_nothing_and_serves_other_games(
    damage, seq, redis, operator, ada, make_app, store_url
):
    thaw(redis, HISTORY)
    other_process = Caller(make_app(store_url), operator.token)
    assert operator.view(GAME) == other_process.view(GAME)
    damage(redis)
    for who, path in ((operator, f"{GAME}/export"), (operator, GAME), (other_process, GAME)):
        reply = who.get(path)
        assert reply.problem == (409, "game_damaged") and f"event {seq} " in reply.json["detail"]
    report = operator.done(operator.post(f"{GAME}/disputes", {"hand": 1, "claim": "?"}))["report"]
    assert (report["verdict"], report["findings"][0]["seq"], report["key"]) == ("faulty", seq, None)
    assert ada.get(GAME).problem == ((404, "not_found") if seq > 1 else (409, "game_damaged"))
    assert ada.finished(ada.create(bots=["medium"] * 4, options={"target": 1}))["receipt"]

    thaw(redis, HISTORY)
    assert other_process.view(GAME)["seq"] == LAST


def test_a_cut_tail_is_noticed_by_a_process_whose_cache_is_behind_it(
    anyone, make_app, store_url, redis
):
    game, (mover, _) = seat_people(anyone, 2)
    elsewhere = Caller(make_app(store_url), mover.token)
    view = elsewhere.command(game, "draw_stock").ok["view"]
    redis.xdel(keys.EVENTS(view["id"]), "5-0")
    assert mover.get(game).problem == mover.command(game, "resign").problem == (409, "game_damaged")
    claim = {"hand": 1, "claim": "My draw is gone.", "receipts": [view["receipt"]]}
    report = mover.done(mover.post(f"{game}/disputes", claim))["report"]
    assert [each["code"] for each in report["findings"]] == ["broken_chain", "contradicted_receipt"]
