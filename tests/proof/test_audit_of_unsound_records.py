"""Records that the operator has hashed and signed with care, and that are still not sound."""

import json
from hashlib import sha256

import pytest

from rummy_game import lobby
from rummy_game.events import Practice
from rummy_game.shuffle import Secret
from rummy_proof.chain.export import Unreadable, read_export
from tests.support.exports import (
    HASHED,
    export_of,
    file_of,
    first,
    found,
    honest,
    receipt_for,
    report_on,
    resealed,
)
from tests.support.tables import Table, resign, take_discard


def just_begun(seats=2, **more):
    """The events of a game whose first player has taken the upcard."""
    return export_of(Table("basic", seats, **more).play(take_discard()))["events"]


def not_yet_dealt(then):
    """The events of a table for three, at which p0 and p1 sit, and then one thing more."""
    table = Table("basic", 3)
    del table.outcomes[-1]
    table.outcomes.append(then(table.state))
    return export_of(table)["events"]


def ending_with(events, **change):
    """The last event is changed and given its right hash. Nothing else is put right."""
    last = {**events[-1], **change}
    text = json.dumps({k: last[k] for k in HASHED}, sort_keys=True, separators=(",", ":"))
    file = file_of([*events[:-1], {**last, "hash": sha256(text.encode()).hexdigest()}])
    return {**file, "receipt": None}


def followed_by(events, kind, **data):
    return resealed([*events, {**events[-1], "last": 0, "type": kind, "data": data}])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"prev": "11" * 32}, "does not follow from the event before"),
        ({"game": "another"}, "belongs to another game"),
        ({"last": 4}, "does not fit the batch"),
    ],
)
def test_an_event_with_a_right_hash_must_still_belong_where_it_stands(change, words):
    assert found(report_on(ending_with(just_begun()))) == []
    report = report_on(ending_with(just_begun(), **change))
    assert found(report) == [(5, "broken_chain")] and words in report.findings[0].detail


def test_the_events_of_one_move_agree_on_where_it_ends():
    report = report_on(ending_with(just_begun()[:4], last=5))
    assert found(report) == [(4, "broken_chain")]


def test_a_game_cannot_begin_at_no_time():
    assert found(report_on(ending_with(just_begun()[:1], at=""))) == [(1, "broken_chain")]


def test_a_file_that_stops_in_the_middle_of_a_move_is_broken():
    assert found(report_on(file_of(just_begun()[:3]))) == [(4, "broken_chain")]


def test_events_in_a_later_format_get_no_verdict():
    events = just_begun()
    events[0]["data"]["format"] += 1
    with pytest.raises(Unreadable, match="in format"):
        read_export({**resealed(events), "format": "rummy-game/2"})


def test_a_game_dealt_from_another_secret_than_the_one_promised_is_faulty():
    file = honest()
    file["events"][0]["data"]["commitment"] = Secret(bytes(32)).commitment
    report = report_on(resealed(file["events"]))
    assert found(report) == [(first(file, "hand_ended")["seq"], "broken_commitment")]


def test_a_record_may_not_leave_off_who_won():
    events = honest()["events"]
    assert found(report_on(resealed(events[:-1]))) == [(len(events), "wrong_score")]


def test_a_full_table_must_be_dealt_to():
    assert found(report_on(resealed(just_begun()[:3]))) == [(4, "wrong_deal")]


def test_the_clock_never_resigns_for_a_player_however_late():
    events = export_of(Table("basic", 2).play(resign()))["events"]
    for event in events[4:]:
        event["at"] = "2026-03-02T10:15:00.000Z"
    events[4]["data"]["by"] = "clock"
    assert found(report_on(resealed(events))) == [(5, "illegal_move")]


def test_a_move_out_of_turn_shows_before_the_hand_is_over():
    events = just_begun()
    events[4]["data"]["seat"] = 1 - events[4]["data"]["seat"]
    report = report_on(resealed(events))
    assert found(report) == [(5, "illegal_move")] and "out of turn" in report.findings[0].detail


def test_a_player_may_resign_out_of_turn_while_the_hand_goes_on():
    table = Table("basic", 3)
    table.play(resign(), seat=table.table.dealer)
    assert report_on(export_of(table)).verdict == "sound"


def test_nobody_is_declared_the_winner_in_the_middle_of_a_hand():
    file = followed_by(just_begun(), "game_ended", scores=[0, 0], winners=[0])
    assert found(report_on(file)) == [(6, "wrong_score")]


def test_a_finished_game_cannot_be_cancelled_afterwards():
    events = honest()["events"]
    file = followed_by(events, "game_cancelled", by="host")
    assert found(report_on(file)) == [(len(events) + 1, "illegal_move")]


@pytest.mark.parametrize(
    "change",
    [{"visibility": "public"}, {"turn_seconds": 0}, {"turn_seconds": lobby.MAX_TURN_SECONDS + 1}],
)
def test_a_table_that_no_host_could_set_is_faulty(change):
    events = just_begun(practice=Practice(decks=(("KC",),)))
    events[0]["data"].update(change)
    assert found(report_on(resealed(events))) == [(1, "illegal_move")]


def test_nobody_gives_up_another_players_seat():
    events = not_yet_dealt(lambda state: lobby.leave(state, "p1"))
    assert report_on(file_of(events)).verdict == "sound"
    events[3]["data"]["seat"] = 0
    assert found(report_on(resealed(events))) == [(4, "illegal_move")]


@pytest.mark.parametrize(
    "change",
    [{"player": "p0"}, {"player": None, "bot": "easy", "entropy": "ab"}, {"seat": 2}],
    ids=["one player in two seats", "a bot that stirs the shuffle", "a seat out of order"],
)
def test_seats_are_taken_only_as_the_lobby_allows(change):
    events = just_begun(3)[:3]
    events[2]["data"].update(change)
    assert found(report_on(resealed(events))) == [(3, "illegal_move")]


@pytest.mark.parametrize(("seq", "game"), [(5, "another"), (4, "test")])
def test_the_files_own_receipt_is_not_for_another_game_or_an_earlier_event(seq, game):
    events = just_begun()
    file = {**file_of(events), "receipt": receipt_for({**events[seq - 1], "game": game})}
    assert found(report_on(file)) == [(5, "bad_receipt")]


def test_a_receipt_vouches_for_nothing_that_came_after_it():
    events = just_begun()
    unsigned = {**file_of(events), "receipt": None}
    assert report_on(unsigned, receipt_for(events[3])).verdict == "unauthenticated"
    assert report_on(unsigned, receipt_for(events[4])).verdict == "sound"


def test_a_game_that_was_played_cannot_be_passed_off_as_cancelled():
    cancelled = file_of(not_yet_dealt(lambda state: lobby.call_off(state, "p0")))
    kept = receipt_for(just_begun(3)[-1])
    assert found(report_on(cancelled, kept)) == [(kept["seq"], "contradicted_receipt")]


def test_an_early_clock_is_a_no_to_whether_every_move_was_legal():
    events = just_begun()
    events[4]["data"]["by"] = "clock"
    assert {each.topic: each.ok for each in report_on(resealed(events)).answers}["moves"] is False


def test_before_a_hand_has_ended_nothing_is_called_fair_or_right():
    assert {each.ok for each in report_on(file_of(just_begun())).answers} == {None}
