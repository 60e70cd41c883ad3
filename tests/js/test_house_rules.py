"""The JavaScript check on records with house rules, and with rules that it does not know."""

import json

import pytest

import rummy_bots
from rummy_client import practice_deal
from rummy_game.commands import (
    Answer,
    Arrange,
    Ask,
    Discard,
    DrawStock,
    Force,
    Knock,
    Pass,
    Resign,
    Return,
    TakeDiscard,
)
from rummy_game.events import NOBODY, ClockRestarted, Forced, Knocked, Next, PartnerAsked, turn_of
from rummy_proof.chain import clock
from tests.js.test_record_checks import as_seat_0, edit, rests_on_the_operator, told, wild_game
from tests.support.exports import report_on, resealed
from tests.support.lying_proxy import of_type
from tests.support.node import checked, codes, node
from tests.support.signing import Dealt
from tests.support.tables import cards

pytestmark = pytest.mark.slow

TABLES = [
    ("conquian", 2, {"target": 9}),
    ("knock", 3, {"first_round": True}),
    ("gin", 2, {"big_gin_bonus": 0}),
    ("indian", 6, {"rejoins": 1}),
    ("kalooki", 5, {"rejoins": 2}),
    ("canasta", 4, {"ask_partner": True, "canastas": 1}),
    ("hand_and_foot", 6, {"ask_partner": True, "three_wilds": True, "clean_books": 0}),
]


def found_by_both(*games):
    """The codes of JavaScript's findings, once the audit has agreed on which games have any."""
    files = [told(dealt) for dealt in games]
    found = [codes(each) for each in checked(*({"events": x["events"]} for x in files))]
    assert [bool(report_on(file).findings) for file in files] == list(map(bool, found))
    return found


def resigned(dealt):
    while dealt.table.status == "playing":
        dealt.move(min(dealt.table.contenders), Resign())
    return dealt


def test_honest_games_are_proved_from_the_start_and_from_each_checkpoint():
    files = [
        wild_game(name, seats, seed, **options)
        for name, seats, options in TABLES
        for seed in range(3)
    ]
    for file, report in zip(files, checked(*map(as_seat_0, files)), strict=True):
        due = "unproved" if rests_on_the_operator(file["events"]) else "proved"
        assert (report["verdict"], report["findings"]) == (due, [])
        ends = of_type(file["events"], "hand_ended")
        rejoined = [each["data"].get("rejoined", []) for each in ends]
        assert [hand["sheet"]["rejoined"] for hand in report["hands"]] == rejoined
    events = [event for file in files for event in file["events"]]
    assert {x["data"]["from_hand"] for x in of_type(events, "forced")} == {True, False}
    assert {x["data"]["by"] for x in of_type(events, "partner_answered")} >= {"player", "clock"}
    assert any("rejoined" in x["data"] for x in of_type(events, "hand_ended"))
    later_hands = len(of_type(events, "hand_dealt")) - len(files)
    given = json.dumps([file["events"] for file in files])
    assert int(node("tests/js/resume.js", given=given)) == later_hands


def asking(seats="pppp", ruleset="canasta", **options):
    """Seat 0 is to play."""
    practice = practice_deal(ruleset, [""] * len(seats))
    options = {"ask_partner": True, **options}
    return Dealt(ruleset, seats, options=options, turn_seconds=60, practice=practice).start()


def by_the_clock(dealt):
    return dealt.move(dealt.to_act, rummy_bots.choose(dealt.view(), "clock"), "clock")


def test_the_askers_clock_stands_still_and_the_partner_has_a_whole_turn():
    def asked():
        return asking().wait(20).move(0, Ask())

    def answered():
        return asked().wait(50).move(2, Answer(allow=False))

    def restarted():
        dealt = asked().wait(30)
        return dealt.write(ClockRestarted(dealt.now)).wait(20).move(2, Answer(allow=True))

    assert found_by_both(
        by_the_clock(asked().wait(59)),
        by_the_clock(asked().wait(60)),
        by_the_clock(answered().wait(39)),
        by_the_clock(answered().wait(40)),
        restarted().time_out(),
    ) == [["early_clock"], [], ["early_clock"], [], []]


def test_a_partner_who_is_away_says_yes_at_once_and_has_a_whole_turn_on_returning():
    def asked():
        dealt = asking(canastas=5)
        while not (dealt.table.seats[2].is_away and dealt.to_act == 0):
            dealt.time_out() if dealt.to_act == 2 else dealt.step()
        return dealt.wait(20).move(0, Ask())

    def back():
        return asked().wait(10).move(2, Return())

    assert clock.played_at_once(asked().game) == (2, "clock")
    assert found_by_both(
        by_the_clock(asked()).time_out(),
        by_the_clock(back().wait(59)),
        back().time_out().time_out(),
    ) == [[], ["early_clock"], []]


def test_only_the_next_partner_is_asked_and_only_once_in_a_turn():
    def ask(dealt, partner):
        return dealt.write(PartnerAsked(0, "player", Next(0, "ask", (partner,))))

    assert found_by_both(
        ask(asking("p" * 6, "hand_and_foot"), 2),
        ask(asking("p" * 6, "hand_and_foot"), 4),
        ask(asking(), 1),
        ask(asking(ask_partner=False), 2),
        ask(asking().move(0, Ask()).move(2, Answer(allow=False)), 2),
    ) == [[], *[["illegal_move"]] * 4]


def stacked(ruleset, seats, hands, options=None, **more):
    practice = practice_deal(ruleset, hands, **more)
    return Dealt(ruleset, seats, options=options or {}, practice=practice).start()


def offering(seats="pp"):
    """Seat 0 has melded 4H to 7H, and seat 1 has turned up 3H."""
    dealt = stacked("conquian", seats, ["4H 5H 6H KC", "AC 2D"], stock="7H 3H")
    dealt.move(0, DrawStock()).move(0, Arrange((cards("4H 5H 6H 7H"),))).move(0, Discard("KC"))
    return dealt.move(1, DrawStock())


def test_a_forced_card_is_the_one_on_offer_and_must_be_used():
    def force(card, *, from_hand):
        return offering().write(Forced(1, "player", card, from_hand, turn_of(0, "forced")))

    back = Forced(0, "player", "3H", from_hand=False, next=turn_of(1, "forced"))
    assert found_by_both(
        resigned(force("3H", from_hand=False)),
        resigned(force("JH", from_hand=False)),
        force("AC", from_hand=True),
        force("3H", from_hand=False).write(back),
    ) == [[], ["wrong_deal"], ["illegal_move"], ["illegal_move"]]


def test_a_seat_with_ten_melded_and_an_empty_hand_plays_on():
    melds = cards("AC 2C 3C 4C"), cards("5H 6H 7H"), cards("KC KD KH")
    dealt = stacked("conquian", "ss", ["AC 2C 3C 5H 6H 7H KC KD KH 2S", ""], stock="4C KS")
    dealt.move(0, DrawStock()).move(0, Arrange(melds)).move(0, Discard("2S"))
    dealt.move(1, DrawStock()).move(1, Pass())
    dealt.move(0, Arrange((*melds[:2], cards("KC KD KH KS"))))
    assert dealt.table.scores == (1, 0) and found_by_both(resigned(dealt)) == [[]]


def knocking(ruleset, seats="pp", **options):
    """Seat 0 has taken the upcard, and has every card in melds."""
    dealt = stacked(ruleset, seats, ["AC 2C 3C 4C 5H 6H 7H KC KD KH", ""], options, upcard="KS")
    return dealt.move(0, TakeDiscard())


def test_a_knock_waits_for_the_first_round_only_where_that_is_the_rule():
    knock = Knocked(
        0, "player", "AC", (cards("2C 3C 4C"), cards("5H 6H 7H"), cards("KC KD KH KS")), NOBODY
    )
    games = [knocking("knock", first_round=rule).write(knock) for rule in (False, True)]
    assert found_by_both(*games) == [[], ["illegal_move"]]


def test_a_signed_knock_may_name_worse_melds_than_the_best_ones_that_are_shown():
    dealt = knocking("knock", "ss").move(0, Knock("AC", (cards("5H 6H 7H"),)))
    assert found_by_both(dealt) == [[]]


def test_big_gin_needs_its_house_rule():
    events = knocking("gin", big_gin_bonus=31).move(0, Knock()).export()["events"]
    events[0]["data"]["options"]["big_gin_bonus"] = None
    assert codes(*checked({"events": resealed(events)["events"]})) == ["illegal_move"]


def test_a_signature_covers_only_the_command_that_was_signed():
    def swapped(dealt, signed, made):
        return dealt.move(dealt.to_act, made, mark=dealt.signature(dealt.to_act, signed))

    def forced():
        return offering("ss").move(1, Force("3H"))

    def gin():
        return knocking("gin", "ss", big_gin_bonus=31)

    run = Arrange((cards("3H 4H 5H 6H 7H"),))
    assert found_by_both(
        swapped(forced(), Arrange((cards("7H 6H 5H 4H 3H"),)), run),
        swapped(gin(), Knock(), Knock()),
        swapped(forced(), Arrange((cards("2H 3H 4H"), cards("5H 6H 7H"))), run),
        swapped(offering("ss"), Force("JH"), Force("3H")),
        swapped(offering("ss"), Pass(), Force("3H")),
        swapped(asking("ssss"), DrawStock(), Ask()),
        swapped(asking("ssss").move(0, Ask()), Answer(allow=False), Answer(allow=True)),
        swapped(gin(), Knock("AC"), Knock()),
        swapped(gin(), Knock(), Knock("AC")),
    ) == [[], [], *[["bad_signature"]] * 7]


@pytest.mark.parametrize(
    ("ruleset", "seats", "lie"),
    [
        ("conquian", 2, edit("hand_dealt", ranks="A23456789T")),
        ("conquian", 2, edit("hand_dealt", upcard="AS")),
        ("conquian", 2, edit("hand_dealt", stock_count=21)),
        ("basic", 2, edit("hand_dealt", upcard=None)),
        ("canasta", 3, edit("hand_dealt", sides=[[0, 2], [1]])),
        ("hand_and_foot", 6, edit("hand_dealt", sides=[[0, 3], [1, 4], [2, 5]])),
    ],
)
def test_a_deal_that_the_rules_do_not_give_fails(ruleset, seats, lie):
    events = resigned(Dealt(ruleset, "p" * seats).start()).export()["events"]
    lie(events)
    assert codes(*checked({"events": resealed(events)["events"]})) == ["wrong_deal"]


def test_a_seat_rejoins_no_more_often_than_the_table_allows():
    options = {"target": 40, "rejoins": 2}
    events = Dealt("kalooki", "ppppp", options=options).start().play().export()["events"]
    rejoined = [
        x for each in of_type(events, "hand_ended") for x in each["data"].get("rejoined", ())
    ]
    assert len(rejoined) > len(set(rejoined))
    events[0]["data"]["options"]["rejoins"] = 1
    (report,) = checked({"events": resealed(events)["events"]})
    assert "seats that rejoin" in report["findings"][0]["text"]


@pytest.mark.parametrize(
    "change",
    [
        edit("game_created", revision=9),
        edit("game_created", ruleset="samba"),
        lambda events: events[0]["data"]["options"].update(sambas=1),
    ],
    ids=["revision", "ruleset", "option"],
)
def test_rules_that_it_does_not_know_are_unchecked_and_no_accusation(change):
    """A seat is chosen, two cards are drawn, and the scores follow no rule that is known."""
    dealt = Dealt("hand_and_foot", "pppp").start().move(0, Resign()).move(2, Resign())
    chosen = dealt.export()["events"]
    first, second = (each["data"] for each in of_type(chosen, "seat_taken")[:2])
    first["seat"], second["seat"] = 1, 0
    played = Dealt("canasta", "pp", options={"hands": 1}).start().play().export()["events"]
    of_type(played, "hand_ended")[0]["data"]["scores"] = [1, 2]
    for events in (chosen, played):
        change(events)
    for report in checked(*({"events": resealed(each)["events"]} for each in (chosen, played))):
        assert (report["verdict"], report["findings"]) == ("unchecked", [])
