"""The JavaScript check on records with absent people, reserved seats and stopped games."""

import copy
from functools import cache

import pytest

from rummy_game import lobby
from rummy_game.commands import DrawStock, Resign, Return
from rummy_game.events import (
    ClockRestarted,
    GameCancelled,
    GameStopped,
    Resigned,
    SeatFreed,
    SeatTaken,
)
from tests.js.test_record_checks import as_seat_0, edit, told
from tests.support.exports import first, resealed
from tests.support.lying_proxy import of_type
from tests.support.node import checked
from tests.support.signing import Dealt


def without_seat_1(dealt, until):
    while dealt.table.status == "playing" and not until(dealt.table):
        dealt.time_out() if dealt.to_act == 1 else dealt.step()
    return dealt


def gone(**asked):
    dealt = Dealt("basic", "ss", options={"hands": 3}, **asked).start()
    return without_seat_1(dealt, lambda table: table.seats[1].is_away)


def paused():
    dealt = gone()
    while not dealt.table.is_paused:
        dealt.time_out()
    return dealt


def restarted(dealt):
    return dealt.wait(5).write(ClockRestarted(dealt.now))


@cache
def comings_and_goings():
    """Seat 1 returns by a signature from long before, goes again, and is given up on."""
    dealt = restarted(restarted(Dealt("basic", "ss", options={"hands": 3}).sit()).reveal())
    dealt_at = dealt.game.seq
    without_seat_1(dealt, lambda table: table.seats[1].is_away)
    dealt.move(1, Return(), mark=dealt.signature(1, Return(), seq=dealt_at))
    without_seat_1(dealt, lambda table: table.seats[1].is_away)
    return told(without_seat_1(dealt.wait(3600), lambda table: False))


def test_honest_absences_are_no_fault_and_say_what_rests_on_the_servers_word():
    stops = {
        "clock": paused().wait(7 * 86_400),
        "operator": gone(rated=True),
        "host": gone(bots=["easy"]).move(1, Resign()),
    }
    files = [comings_and_goings(), *(told(x.write(GameStopped(by))) for by, x in stops.items())]
    assert first(files[0], "resigned")["data"] == {"seat": 1, "by": "clock"}
    reports = checked(*map(as_seat_0, files))
    assert [(each["verdict"], each["findings"]) for each in reports] == [("unproved", [])] * 4
    assert [each["stopped"] for each in reports] == [None, *({"by": by} for by in stops)]
    assert "who stopped the game is the server's word" in str(reports[1]["hands"][-1]["checks"])


def test_reserved_and_freed_seats_are_no_fault():
    dealt = Dealt("basic", "ssp", players=["shy", "p1", "p2"])
    dealt.append(lobby.sit(dealt.game.state, "p2", "2"))
    dealt.append(lobby.leave(dealt.game.state, "shy"))
    dealt.append(lobby.seat_bot(dealt.game.state, "p0", "easy"))
    dealt.append(lobby.free(dealt.game.state, "p0", 0))
    (report,) = checked({"events": dealt.start().play().export()["events"]})
    assert (report["verdict"], report["findings"]) == ("unproved", [])
    assert "invited to seat 0" in str(report["hands"][0]["checks"])


def edited(file, lie):
    events = copy.deepcopy(file["events"])
    lie(events)
    return resealed(events)


def forgeries():
    def unsigned_return(events):
        del of_type(events, "returned")[0]["data"]["signed"]

    def hurried(events):
        del events[first({"events": events}, "went_away")["seq"] :]
        events[-1]["data"]["seat"] = 0

    story, stopped = comings_and_goings(), told(gone().write(GameStopped("operator")))
    twice = gone()
    once = twice.signature(1, Return())
    without_seat_1(twice.move(1, Return(), mark=once), lambda table: table.seats[1].is_away)
    yield "did not sign", edited(story, unsigned_return)
    yield "earlier moment", told(twice.move(1, Return(), mark=once))
    yield "had not missed two turns", edited(story, hurried)
    yield "who was not away", edited(story, edit("resigned", seat=0))
    yield "cannot happen", told(gone(bots=["easy"]).write(Resigned(1, "clock")))
    yield "clock stopped the game", told(gone().wait(7 * 86_400).write(GameStopped("clock")))
    yield "before its time", told(paused().wait(7 * 86_400 - 1).write(GameStopped("clock")))
    yield "before its time", told(Dealt().sit().wait(119).write(GameCancelled("clock", (0, 1))))
    early = Dealt().start().wait(119)
    yield "before its time", told(early.move(early.to_act, DrawStock(), "clock"))
    yield "host stopped the game", edited(stopped, edit("game_stopped", by="host"))
    yield "yet it has a winner", edited(stopped, edit("game_ended", winners=[1]))
    yield "with no score", edited(stopped, edit("hand_ended", points=[5, 0], scores=[5, 0]))
    yield "could not be taken", told(Dealt(players=["p9"]).write(SeatTaken(0, "p0", None, "")))
    yield "after the table was full", told(Dealt().sit().write(SeatFreed(1, "host")))
    for by in ("clock", "player"):
        yield f"{by} freed seat 0", told(Dealt().sit(1).write(SeatFreed(0, by)))


def test_each_forged_absence_is_found():
    words, files = zip(*forgeries(), strict=True)
    for due, report in zip(words, checked(*({"events": x["events"]} for x in files)), strict=True):
        assert report["verdict"] == "failed", due
        assert due in report["findings"][0]["text"]


@pytest.mark.parametrize("asked", [{"rated": False}, {"players": ["p0", "p7"]}])
def test_a_table_is_held_to_its_rating_and_its_guests(asked):
    events = Dealt(rated=True, players=["p0", "p1"]).sit().export()["events"]
    (report,) = checked({"events": events, "kept": {"asked": asked}})
    assert "not the one that you asked for" in report["findings"][0]["text"]
