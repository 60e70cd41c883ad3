"""A cold move checks from the latest deal, and finds what a check from the start would."""

import json

import pytest

from tests.js.test_record_checks import events_of
from tests.support.histories import HISTORIES
from tests.support.lying_proxy import lying_proxy, of_type
from tests.support.node import DUEL, node, played

pytestmark = pytest.mark.slow

FOUR_HANDS = {**DUEL, "ruleset": "knock", "options": {"hands": 4, "target": None}}
"""Each seat opens two of them, so invocations end both before the third hand and in it."""


def test_each_checkpoint_leads_to_the_state_that_the_whole_game_does():
    games = [events_of(history) for history in HISTORIES.values()]
    later_hands = sum(len(of_type(events, "hand_dealt")[1:]) for events in games)
    assert int(node("tests/js/resume.js", given=json.dumps(games))) == later_hands > 20


def another_seed(events):
    for event in of_type(events, "hand_ended")[2:3]:
        event["data"]["seed"] = "ab" * 32


def other_cards(events):
    for event in of_type(events, "hand_dealt")[2:3]:
        event["private"]["cards"].reverse()


def a_new_past(events):
    if of_type(events, "hand_dealt")[3:]:
        of_type(events, "hand_ended")[0]["data"]["seed"] = "ab" * 32


@pytest.mark.parametrize(
    ("lie", "code"),
    [(another_seed, "broken_commitment"), (other_cards, "wrong_view"), (a_new_past, None)],
)
def test_a_lie_late_in_the_game_is_caught(lie, code, server, tmp_path):
    with lying_proxy(server) as liar:
        liar.on_events = lie
        outcome = played(liar.url, tmp_path, create=FOUR_HANDS, cold=True)
    assert outcome["error"] == "CheckFailed"
    found = outcome["findings"][0]
    assert code is None or (found["code"], found["hand"]) == (code, 3)
