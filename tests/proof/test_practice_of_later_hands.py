"""Practice games whose first hand is played as a later one, and what both checks make of them."""

import pytest

from rummy_bots import medium
from rummy_game.events import PlayedAs, Practice
from rummy_game.rulesets import rules_of
from tests.support.exports import export_of, report_on, resealed
from tests.support.node import checked
from tests.support.tables import Table


def played_as(ruleset, hand, scores, **asked):
    past = PlayedAs(hand, scores)
    return Table(ruleset, len(scores), practice=Practice(decks=()), played_as=past, **asked)


@pytest.mark.parametrize(
    ("ruleset", "hand", "scores", "minimums"),
    [
        ("canasta", 3, (-5, 3000, -5, 3000), [15, 120, 15, 120]),
        ("canasta", 2, (1495, 1500), [50, 90]),
        ("hand_and_foot", 3, (0, 0, 0, 0), [120] * 4),
    ],
)
def test_the_minimum_is_that_hands_and_scores_start_from_0(ruleset, hand, scores, minimums):
    table = played_as(ruleset, hand, scores).table
    building = rules_of(table.setup).way_out
    assert [building.first_meld(table, seat) for seat in range(len(scores))] == minimums
    assert set(table.scores) == {0}


@pytest.fixture(scope="module")
def third_and_fourth():
    return played_as("contract", 3, (0, 0, 0), options={"hands": 2}).play_out(medium.choose)


def both_checks(export):
    (by_javascript,) = checked({"events": export["events"], "kept": {}, "keys": []})
    codes = [each["code"] for each in by_javascript["findings"]]
    return [each.code for each in report_on(export).findings], codes


def test_later_hands_go_on_from_there_and_pass_both_checks(third_and_fourth):
    deals = third_and_fourth.events("hand_dealt")
    assert [each.card_counts for each in deals] == [(10, 10, 10), (12, 12, 12)]
    assert {len(each.melds) for each in third_and_fourth.events("went_down")} == {2, 3}
    assert both_checks(export_of(third_and_fourth)) == ([], [])


@pytest.mark.parametrize("change", [{"practice": None}, {"played_as": {"hand": 0, "scores": []}}])
def test_it_is_a_finding_outside_practice_or_with_no_such_hand(third_and_fourth, change):
    events = export_of(third_and_fourth)["events"]
    events[0]["data"].update(change)
    assert both_checks(resealed(events)) == (["illegal_move"], ["malformed"])
