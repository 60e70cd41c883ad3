"""A lying operator after the first deal. No lie may get a pass."""

import json

import pytest

from rummy_bots import medium
from rummy_game.commands import DrawStock, Resign
from tests.support.api import Caller
from tests.support.clients import codes, duel, failure, resign, saved, verify
from tests.support.lying_proxy import follow_with, of_type, problem


def each(kind, change):
    return lambda events: [change(event) for event in of_type(events, kind)]


def at_the_end(**changes):
    return each("hand_ended", lambda event: event["data"].update(changes))


@pytest.mark.parametrize(
    ("lie", "code"),
    [
        (lambda event: event.pop("private"), "wrong_cards"),
        (lambda event: event["data"].update(upcard="ZZ"), "malformed"),
    ],
)
def test_a_deal_that_a_bot_could_not_play_fails_at_once(lie, code, liar, victim):
    seat, liar.on_events = duel(victim), each("hand_dealt", lie)
    assert codes(failure(seat.wait_for_start)) == [code]


def test_a_wrong_drawn_card_fails_when_the_seed_is_known(liar, victim):
    seat = duel(victim)
    held = seat.wait_for_turn().cards[0]
    liar.on_events = each("stock_drawn", lambda event: event.update(private={"card": held}))
    assert seat.send(DrawStock())
    assert codes(failure(lambda: seat.send(Resign()))) == ["wrong_cards"]


def test_a_later_hand_is_checked_as_it_ends_and_the_files_show_its_fault(liar, victim):
    seat, passed = victim.create("basic", seats=3, bots=["medium"] * 2, options={"hands": 3}), []

    def lie(events):
        for event in of_type(events, "hand_ended")[1:2]:
            event["data"]["points"][0] += 1
            del events[event["last"] :]

    liar.on_events = lie
    failed = failure(lambda: seat.play(resign, on_hand=passed.append))
    assert codes(failed) == ["wrong_score"] and saved(victim.folder)["failure"]["hand"] == 2
    report = verify(failed.folder, *victim.server_keys)
    assert [each["code"] for each in report["findings"]] == ["wrong_score"]
    assert report["key"] in victim.server_keys and len(passed) < 2


def test_a_hard_bot_passed_off_as_easy_fails(liar, victim):
    def lie(events):
        for event in events[of_type(events, "resigned")[0]["seq"] :]:
            if "bot" in event["data"] and event["data"]["seat"]:
                event["data"]["bot"]["level"] = "easy"

    seat = victim.create("basic", seats=3, bots=["hard"] * 2, options={"hands": 2})
    seat.wait_for_turn()
    liar.on_events = lie
    assert codes(failure(lambda: seat.play(resign))) == ["bot_deviated"]


@pytest.mark.parametrize(
    ("by", "code"),
    [
        ("player", "bad_signature"),
        ("bot", "illegal_move"),
        ("clock", "early_clock"),
    ],
)
def test_a_move_in_our_name_fails_at_once(by, code, liar, victim):
    with duel(victim) as seat:
        seat.wait_for_turn()
    play = {"turn": 0, "phase": "play", "to_act": [0]}
    liar.on_events = lambda events: follow_with(events, "stock_drawn", seat=0, by=by, next=play)
    assert codes(failure(victim.open(seat.game_id).wait_for_turn)) == [code]


def test_a_history_that_shrinks_fails(liar, victim):
    with duel(victim) as seat:
        seat.wait_for_turn()
        seat.send(DrawStock())
    liar.on_events = lambda events: events.pop()
    assert codes(failure(victim.open(seat.game_id).wait_for_turn)) == ["contradicted_receipt"]


def test_a_history_that_is_rewritten_fails(liar, victim):
    seat = duel(victim)
    seat.wait_for_turn()
    liar.on_events = lambda events: events[0].update(at="2020-01-01T00:00:00.000Z")
    assert codes(failure(lambda: seat.play(resign))) == ["broken_chain"]


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (problem(404, "not_found"), "missing_game"),
        (problem(409, "stale_view"), "move_denied"),
        (problem(422, "stock_empty"), "move_denied"),
        ((200, {"events": []}, {}), "malformed"),
        ((200, b"<html>", {}), "malformed"),
    ],
)
def test_a_move_that_gets_a_false_answer_fails(answer, code, liar, victim, server):
    seat = duel(victim)
    seat.wait_for_turn()
    liar.on_request = lambda path, body: path.endswith("/commands") and answer
    failed = failure(lambda: seat.play(lambda view: DrawStock()))
    assert codes(failed) == [code]
    caller, dispute = Caller(server.url, victim.api.token), failed.dispute()
    done = caller.wait_for(f"/v1/disputes/{dispute['id']}", lambda job: job["report"])
    assert [each["standing"] for each in done["report"]["receipts"]] == ["confirmed"]


def test_a_move_that_is_accepted_and_not_recorded_fails(liar, victim):
    seat = duel(victim)
    seat.wait_for_turn()
    view = victim.api.get(f"/v1/games/{seat.game_id}")
    accepted = 200, {"events": [], "view": view}, {}
    liar.on_request = lambda path, body: path.endswith("/commands") and accepted
    assert codes(failure(lambda: seat.play(medium.choose))) == ["move_denied"]


@pytest.mark.parametrize("change", [{"signature": "ab" * 64}, {"game": "another"}])
def test_a_false_receipt_fails(change, liar, victim):
    seat = duel(victim)
    liar.on_reply = lambda path, body: body.get("view", body).get("receipt", {}).update(change)
    assert codes(failure(lambda: seat.play(resign))) == ["bad_receipt"]


def test_scores_and_sheets_come_from_the_checked_record(liar, victim):
    def lie(path, body):
        for seat in body.get("view", body).get("seats", ()):
            seat["score"] = -99

    seat, hands, liar.on_reply = duel(victim), [], lie
    table = seat.play(resign, on_hand=hands.append).table
    truth = liar.as_victim().view(f"/v1/games/{seat.game_id}")
    assert list(table.scores) == [each["score"] for each in truth["seats"]]
    assert len(hands) == truth["hand"] and not liar.has_heard("/hands")


def test_a_dispute_fits_its_limits_and_is_opened_once(liar, victim):
    seat, lost = duel(victim), [problem(503, "store_unavailable")]

    def lie(events):
        at_the_end(seed="\x1b" * 400_000)(events)
        for event in events:
            event.setdefault("private", {})["padding"] = '"' * 30_000

    liar.on_events = lie
    failed = failure(lambda: seat.play(resign))
    liar.on_reply = lambda path, body: lost.pop() if lost else None
    kept = failed.dispute()["evidence"]["kept"]
    assert len(kept["events"]) >= 2 and json.loads(kept["events"][-1])["seq"] > 4 and kept["shown"]
    assert len(victim.api.get(f"/v1/games/{seat.game_id}/disputes")["items"]) == 1
