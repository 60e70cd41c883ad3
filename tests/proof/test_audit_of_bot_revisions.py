"""A bot's move is checked by the revision that the record names, and no name escapes that."""

import pytest

import rummy_bots
from rummy_game.events import BotRevision
from tests.support.exports import report_on
from tests.support.signing import Dealt


def with_a_move_by(mark, *, is_honest):
    """An export, and the `seq` of the move that has that mark."""
    dealt = Dealt(seats="s", bots=[mark.level]).start().play(lambda dealt: dealt.to_act == 1)
    seq, honest = dealt.game.seq + 1, rummy_bots.choose(dealt.view())
    other = next(each for each in dealt.view().legal() if each != honest)
    dealt.move(1, honest if is_honest else other, "bot", mark)
    return dealt.play().export(), seq


def found(export):
    return [(each.seq, each.code) for each in report_on(export).findings]


@pytest.mark.parametrize("level", rummy_bots.LEVELS)
@pytest.mark.parametrize("revision", [1, 99])
def test_a_revision_that_cannot_be_run_is_never_sound(level, revision):
    export, _ = with_a_move_by(mark := BotRevision(level, revision), is_honest=False)
    report = report_on(export)
    assert (report.verdict, report.unchecked_bots) == ("incomplete", [mark])


def test_stored_games_are_still_checked_after_a_bot_has_changed(monkeypatch):
    mark = BotRevision("medium", 2)
    honest, _ = with_a_move_by(mark, is_honest=True)
    false, seq = with_a_move_by(mark, is_honest=False)
    later = rummy_bots.REVISIONS["medium"] + 1
    monkeypatch.setitem(rummy_bots.REVISIONS, "medium", later)
    monkeypatch.setitem(rummy_bots.LEVELS, "medium", changed := lambda view: view.legal()[-1])
    monkeypatch.setitem(rummy_bots.BOTS["medium"], later, changed)
    assert (found(honest), report_on(honest).unchecked_bots) == ([], [])
    assert found(false) == [(seq, "bot_deviated")]
