"""The Python client when people, or the server, are away. No honest game is accused."""

import json

import pytest

from rummy_bots import medium
from rummy_client import IllegalCommand
from rummy_game.commands import DrawStock, Resign, Return
from tests.support.clients import codes, duel, failure, idle, resign, resign_together
from tests.support.lying_proxy import follow_with, of_type


def sit_down(traveller, bots=(), **more):
    host = traveller("Ada").create("basic", seats=2 + len(bots), bots=bots, **more)
    seats = [host, traveller("Bob").join(host.game_id, host.invite)]
    for seat in seats * 2:
        seat.catch_up()
    return seats


def play_alone(travel, seat, until, bot=idle):
    for _ in range(500):
        travel.wait(0)
        seat.play_turn(bot)
        if until(seat.view.table):
            return
        if deadline := seat.wire_view().deadline:
            travel.until(deadline)
    pytest.fail("the game stands still")


def bob_is_away(table):
    return table.seats[1].is_away


def events_of(seat, kind):
    events = json.loads((seat.folder / "game.json").read_text())["events"]
    return [each["data"] for each in of_type(events, kind)]


@pytest.mark.parametrize(
    "play_again",
    [
        lambda seat: seat.wait_for_turn(timeout=0),
        lambda seat: seat.play_turn(idle),
        lambda seat: seat.send(DrawStock()),
    ],
    ids=["wait_for_turn", "play_turn", "send"],
)
def test_an_away_seat_returns_when_its_player_plays_and_no_sooner(play_again, travel, traveller):
    ada, bob = sit_down(traveller)
    with pytest.raises(IllegalCommand, match="not away"):
        bob.send(Return())
    play_alone(travel, ada, bob_is_away)
    assert bob.catch_up() is None and bob.wire_view().seats[1].away
    play_again(bob)
    (returned,) = events_of(bob, "returned")
    assert returned["signed"] and not bob.wire_view().seats[1].away
    assert [x.report.verdict for x in resign_together([ada, bob])] == ["sound"] * 2


def test_the_clock_resigns_a_seat_at_the_end_of_a_hand(travel, traveller):
    ada, bob = sit_down(traveller, ["easy"], options={"hands": 9})
    play_alone(travel, ada, bob_is_away)
    travel.wait(601)
    play_alone(travel, ada, lambda table: table.seats[1].resigned, medium.choose)
    assert bob.catch_up() is None and bob.wait_for_turn(timeout=0) is None
    assert events_of(bob, "resigned")[0]["by"] == "clock"
    ada.send(Resign())
    travel.wait(0)
    assert [seat.play(resign).report.verdict for seat in (ada, bob)] == ["sound"] * 2


def test_an_outage_restarts_the_clock_for_a_reveal_and_for_a_turn(travel, traveller):
    ada = traveller("Ada").create("basic", seats=2, turn_seconds=60)
    bob = traveller("Bob").join(ada.game_id, ada.invite)
    for _ in range(2):
        ada.catch_up()
        travel.wait(1)
        travel.wait(100, down=True)
        bob.catch_up()
    for seat in (ada, bob):
        seat.play_turn(idle)
    assert len(events_of(bob, "clock_restarted")) == 2 and bob.view.table.turns_finished
    assert all(each.is_proved for each in resign_together([ada, bob]))


@pytest.mark.parametrize("by", ["operator", "clock"])
def test_a_stopped_game_has_a_result_with_no_winners(by, travel, traveller):
    seats = sit_down(traveller)
    if by == "operator":
        assert travel.operator.delete(f"/v1/games/{seats[0].game_id}").ok
    while (view := seats[0].wire_view()).status == "playing":
        travel.until(view.stops_at or view.deadline)
    for result in (seat.play(resign) for seat in seats):
        assert (result.table.stopped_by, result.table.winners) == (by, ())
        assert result.report.verdict == "sound" and result.report.complete


def test_a_host_stops_a_game_against_a_bot(sign_up):
    seat = duel(client := sign_up())
    seat.wait_for_turn()
    for _ in range(2):
        client.stop(seat.game_id)
    assert seat.send(DrawStock()) is False and seat.result().table.stopped_by == "host"


@pytest.mark.parametrize(
    ("kind", "data", "code"),
    [
        ("resigned", {"seat": 0, "by": "clock"}, "illegal_move"),
        ("returned", {"seat": 0, "by": "player"}, "bad_signature"),
        ("went_away", {"seat": 0}, "illegal_move"),
        ("game_stopped", {"by": "clock"}, "illegal_move"),
        ("seat_freed", {"seat": 0, "by": "player"}, "illegal_move"),
    ],
)
def test_an_absence_that_is_made_up_fails_at_once(kind, data, code, liar, victim):
    seat = duel(victim)
    seat.wait_for_turn()
    liar.on_events = lambda events: follow_with(events, kind, **data)
    assert codes(failure(seat.catch_up)) == [code]
