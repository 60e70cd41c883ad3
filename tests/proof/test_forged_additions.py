"""Forgeries of the events of Conquian and of the later house rules."""

import copy
from functools import cache

import pytest

import rummy_bots
from rummy_game.events import PartnerAnswered, PartnerAsked, turn_of
from tests.support.added_games import GAMES, as_practice
from tests.support.exports import first, found, report_on, resealed
from tests.support.signing import Dealt
from tests.support.tables import answer, ask

NOBODY = {"turn": None, "phase": None, "to_act": []}


def played(name, moves=None, kind="s"):
    ruleset, seats, options, practice, script = GAMES[name]
    asked = {"options": options, "practice": as_practice(practice), "turn_seconds": 60}
    dealt = Dealt(ruleset, kind * seats, **asked).start()
    for command in script[:moves]:
        dealt.move(dealt.to_act, command)
    return dealt


@cache
def _export(*args):
    return played(*args).export()


def forged(name, kind, change, moves=None, seats="s", nth=0):
    """The findings, and the seq of the event that was changed."""
    file = copy.deepcopy(_export(name, moves, seats))
    (event := first(file, kind, nth))["data"].update(change)
    return found(report_on(resealed(file["events"]))), event["seq"]


@pytest.mark.parametrize("name", GAMES)
def test_the_honest_game_is_sound_after_every_move(name):
    for moves in range(len(GAMES[name][-1])):
        assert report_on(_export(name, moves, "s")).findings == []
    report = report_on(_export(name, None, "s"))
    assert (report.verdict, report.complete) == ("sound", True)


@pytest.mark.parametrize("seats", "sp")
@pytest.mark.parametrize(
    ("name", "kind", "change"),
    [
        ("forcing", "hand_dealt", {"upcard": "5S", "stock_count": 19}),
        ("forcing", "card_turned", {"card": "QS"}),
        ("forcing", "card_turned", {"seat": 1}),
        ("forcing", "card_turned", {"next": {"turn": 1, "phase": "turned", "to_act": [1]}}),
        ("forcing", "arranged", {"card": "AS"}),
        ("forcing", "arranged", {"cards": []}),
        ("forcing", "arranged", {"melds": []}),
        ("forcing", "arranged", {"melds": [[]]}),
        ("forcing", "arranged", {"melds": [["2S", "3S", "4S", "5S", "6S"]]}),
        ("forcing", "arranged", {"next": NOBODY}),
        ("forcing", "arranged", {"seat": 7}),
        ("forcing", "forced", {"card": "7S"}),
        ("forcing", "forced", {"from_hand": True}),
        ("forcing", "hand_ended", {"points": [2, 0], "scores": [2, 0]}),
        ("asking", "game_created", {"extended": False}),
        ("asking", "partner_asked", {"next": {"turn": 0, "phase": "ask", "to_act": [1]}}),
        ("asking", "partner_answered", {"seat": 1}),
        ("asking", "partner_answered", {"by": "clock"}),
        ("asking", "partner_answered", {"next": {"turn": 0, "phase": "draw", "to_act": [0]}}),
        ("big gin", "hand_dealt", {"upcard": None}),
        ("big gin", "big_gin_shown", {"melds": [["2C", "3C", "4C", "5C"]]}),
        ("big gin", "hand_ended", {"points": [88, 0], "scores": [88, 0]}),
        ("rejoining", "hand_ended", {"rejoined": [0]}),
    ],
)
def test_a_change_to_a_finished_hand_is_found_where_it_was_made(name, kind, change, seats):
    findings, seq = forged(name, kind, change, seats=seats)
    assert findings[0][0] == seq


@pytest.mark.parametrize(
    "change",
    [
        {"rejoined": [], "eliminated": [1], "scores": [20, 40, 20]},
        {"scores": [20, 0, 20]},
        {"rejoined": [1, 1]},
    ],
)
def test_a_rejoin_cannot_be_denied_or_mispriced(change):
    assert first(_export("rejoining", None, "s"), "hand_ended", 1)["data"]["rejoined"] == [1]
    findings, seq = forged("rejoining", "hand_ended", change, nth=1)
    assert findings[0] == (seq, "wrong_score")


def test_going_out_after_a_no_is_illegal():
    findings, seq = forged("asking", "partner_answered", {"allow": False}, seats="p")
    assert findings[0] == (seq + 1, "illegal_move")


def asked():
    """A stacked deck is in the open, so the games whose seed must be secret are shuffled."""
    dealt = Dealt("canasta", "ssss", options={"ask_partner": True}, turn_seconds=60).start()
    return dealt.move(dealt.to_act, ask())


@cache
def unfinished(name):
    if name == "asking":
        return (dealt := asked()).move(dealt.to_act, answer(allow=True)).export()
    dealt = Dealt("conquian", "ss").start()
    return dealt.play(until=lambda dealt: dealt.table.now.phase == "forced").export()


@pytest.mark.parametrize(
    ("name", "kind", "change", "code"),
    [
        ("forcing", "card_turned", lambda x: {"seat": 1 - x["seat"]}, "illegal_move"),
        ("forcing", "arranged", lambda x: {"melds": [x["melds"][0][1:]]}, "bad_signature"),
        ("forcing", "forced", lambda x: {"card": "8S"}, "bad_signature"),
        ("asking", "partner_asked", lambda x: {"signed": None}, "bad_signature"),
        ("asking", "partner_answered", lambda x: {"allow": False}, "bad_signature"),
        ("asking", "partner_answered", lambda x: {"seat": x["seat"] ^ 1}, "illegal_move"),
        ("asking", "partner_answered", lambda x: {"by": "clock", "signed": None}, "early_clock"),
    ],
)
def test_while_the_seed_is_secret_nobody_is_given_a_move_that_they_did_not_sign(
    name, kind, change, code
):
    file = copy.deepcopy(unfinished(name))
    assert report_on(file).findings == []
    assert "hand_ended" not in [each["type"] for each in file["events"]]
    event = first(file, kind)
    data = event["data"] | change(event["data"])
    event["data"] = {key: value for key, value in data.items() if value is not None}
    assert found(report_on(resealed(file["events"])))[0] == (event["seq"], code)


def test_no_question_is_put_at_a_table_without_that_rule():
    dealt = Dealt("canasta", "pppp").start()
    dealt.write(PartnerAsked(dealt.to_act, "player", turn_of(dealt.to_act, "play")))
    assert found(report_on(dealt.export())) == [(dealt.game.seq, "illegal_move")]


def test_the_clock_cannot_say_no_even_while_the_seed_is_secret():
    dealt = asked().wait(60)
    then = turn_of(dealt.table.now.turn, "draw")
    dealt.write(PartnerAnswered(dealt.to_act, "clock", False, then))
    assert found(report_on(dealt.export())) == [(dealt.game.seq, "illegal_move")]


@pytest.mark.parametrize(("waited", "code"), [(59, "early_clock"), (60, None)])
def test_the_clock_answers_only_after_a_whole_turns_time(waited, code):
    dealt = played("asking", 1).wait(50)
    dealt.move(0, ask()).wait(waited).move(2, answer(allow=True), "clock")
    assert found(report_on(dealt.export())) == [(dealt.game.seq, code)] * bool(code)


@pytest.mark.parametrize(("waited", "is_early"), [(9, True), (10, False)])
def test_the_clock_moves_for_the_asker_only_once_the_rest_of_its_time_is_gone(waited, is_early):
    dealt = played("asking", 1).wait(50)
    dealt.move(0, ask()).wait(30).move(2, answer(allow=False)).wait(waited)
    seq = dealt.game.seq + 1
    dealt.move(0, rummy_bots.choose(dealt.view(), "clock"), "clock")
    assert found(report_on(dealt.export())) == [(seq, "early_clock")] * is_early
