"""A review, as it is told to somebody other than the reviewed seat's player."""

import re

import pytest

from rummy_bots import easy
from rummy_game.rulesets import RULESETS
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from rummy_proof.views import review
from tests.support.exports import export_of
from tests.support.rulesets import first_seats
from tests.support.tables import Table


@pytest.mark.parametrize(
    ("advice", "told"),
    [
        ("You threw KD. You could have gone out.", "Seat 1 threw KD. They could have gone out."),
        ("You passed. 7H would not help you.", "Seat 1 passed. 7H would not help them."),
        ("You passed. Hold your play back.", "Seat 1 passed. Hold the play back."),
        (
            "You forced 7H. 7H is their last card.",
            "Seat 1 forced 7H. 7H is the opponent's last card.",
        ),
        (
            "You threw 2C. Forced to use it, they must throw a card of their own.",
            "Seat 1 threw 2C. Forced to use it, the opponent must throw a card of their own.",
        ),
    ],
)
def test_advice_is_reworded_for_other_readers(advice, told):
    assert review.told_of(1, advice) == told


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_ruleset_calls_another_seat_you(ruleset):
    table = Table(ruleset, first_seats(ruleset)[0], options={"hands": 1})
    (hand,) = audit(read_export(export_of(table.play_out(easy.choose)))).hands
    for mark in review.marks_in(hand, 1):
        assert mark.public_reason.startswith("Seat 1 ")
        assert not re.search(r"(?i)\byour?\b", mark.public_reason)
