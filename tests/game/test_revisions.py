"""A released revision never changes, and the next one stands beside it."""

from dataclasses import replace

import pytest

import rummy_bots
from rummy_game.rulesets import RULESETS, register
from tests.support.exports import export_of, report_on
from tests.support.revisions import FROZEN, digest_at, names
from tests.support.rulesets import changed, registered
from tests.support.tables import Table


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.slow] * ("/1" not in x)) for x in FROZEN]
)
def test_a_released_revision_allows_and_scores_what_it_always_did(name):
    assert digest_at(name) == FROZEN[name], "Leave this revision as it was, and add the next."


def test_every_revision_is_frozen():
    assert set(names()) == set(FROZEN), "Run: .venv/bin/python -m tests.support.revisions"


def test_two_revisions_play_and_are_audited_side_by_side():
    def shorter(rules):
        return replace(rules, hand_sizes=(4,), finish=replace(rules.finish, turn_limit=2))

    first = Table("basic", 2, options={"hands": 2})
    with registered(changed("basic", shorter, revision=2)):
        second = Table("basic", 2, options={"hands": 2})
        while playing := [each for each in (first, second) if each.table.status == "playing"]:
            for table in playing:
                table.play(rummy_bots.choose(table.view()))
        assert {report_on(export_of(each)).verdict for each in (first, second)} == {"sound"}
    told = [
        (x.table.setup.revision, x.last("hand_dealt").card_counts, x.last("hand_ended").reason)
        for x in (first, second)
    ]
    assert told == [(1, (10, 10), "went_out"), (2, (4, 4), "turn_limit")]


def test_a_revision_cannot_be_defined_twice():
    with pytest.raises(ValueError, match="two of basic at revision 1"):
        register(replace(RULESETS["basic"]))
