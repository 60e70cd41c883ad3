"""What the ledger will not believe, will not write, and will not do twice."""

import copy

import pytest

from rummy_events.games import due_actions
from rummy_events.store.errors import Damaged
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.idempotency import KEPT_SECONDS, RequestKey
from rummy_events.store.redis.streams import Appended, Streams
from rummy_events.store.redis.uptime import Outages
from rummy_game import lobby
from rummy_game.decide import decide
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import advance
from tests.support.databases import ledger_on
from tests.support.histories import HISTORIES, thaw
from tests.support.tables import Table, draw_stock, resign

NOON = "2026-03-01T12:00:00.000Z"


@pytest.fixture
def redis(quiet_url):
    """These tests spoil games, so they keep off the shared store."""
    return connect(quiet_url)


@pytest.fixture
def ledger(quiet_url):
    return ledger_on(quiet_url)


def dealt(ledger):
    game = ledger.set_table("a", lobby.NewGame("basic", 2, turn_seconds=None))
    for player in "ab":
        game = ledger.write(game.id, lambda game, p=player: lobby.sit(game.state, p, "")).head
    return game


def plays(command):
    return lambda game: decide(game.state, game.table.now.to_act[0], command)


def dealt_at_noon(ruleset, seats):
    game = None
    for outcome in Table(ruleset, seats, turn_seconds=60).outcomes:
        game = advance(game, outcome, NOON).head
    return game


def test_half_a_move_is_damage_even_if_the_store_never_held_the_rest(ledger, redis):
    history = copy.deepcopy(HISTORIES["basic-six-seats"])
    place = [entry["type"] for entry in history["entries"]].index("hand_dealt")
    del history["entries"][place:]
    with pytest.raises(Damaged, match=f"event {place + 1} is missing"):
        ledger.load(thaw(redis, history))


def test_a_page_of_events_is_never_quietly_short(ledger, redis):
    game = dealt(ledger)
    redis.xdel(keys.EVENTS(game.id), f"{game.seq}-0")
    with pytest.raises(Damaged, match=f"event {game.seq} is missing"):
        ledger.read(game, 0, game.seq)


def test_a_page_of_events_stops_at_the_moment_that_was_asked_about(ledger):
    game = dealt(ledger)
    ledger.write(game.id, plays(draw_stock()))
    assert [record.seq for record in ledger.read(game, 2, 3)] == [3, 4]


def test_a_move_is_not_stored_for_a_game_that_has_vanished(ledger, redis):
    game = dealt(ledger)
    redis.delete(keys.EVENTS(game.id))
    move = advance(game, plays(draw_stock())(game), times.now())
    assert Streams(redis).append(move.records, None) is Appended.NOT_HERE
    assert not redis.exists(keys.EVENTS(game.id))


def test_a_repeated_request_is_told_all_that_it_caused_for_a_day(ledger, redis):
    game, key = dealt(ledger), RequestKey.of("a", "commands", "once", "resign")
    once, again = (ledger.write(game.id, lambda x: decide(x.state, 0, resign()), key) for _ in "12")
    assert len(once.records) > 1 and (again.records, again.head) == (once.records, once.head)
    assert KEPT_SECONDS - 60 < redis.ttl(keys.REQUESTS(game.id)) <= KEPT_SECONDS


def test_drawing_does_not_wind_the_turns_clock_back():
    game = dealt_at_noon("basic", 2)
    game = advance(game, plays(draw_stock())(game), times.later(NOON, 50)).head
    always_up = Outages(last_beat=float("inf"))
    assert not due_actions.is_owed(game, times.later(NOON, 59.999), always_up)
    move = due_actions.next_action(game, times.later(NOON, 60), always_up).facts[0].event
    assert (move.seat, move.by) == (game.table.now.turn, "clock")


def test_the_time_to_ask_for_a_buy_runs_from_when_the_card_is_declined():
    game = dealt_at_noon("contract", 3)
    game = advance(game, plays(draw_stock())(game), times.later(NOON, 50)).head
    assert (game.table.now.phase, clock.deadline(game)) == ("buy", times.later(NOON, 55))
