"""A hint is one or two plain sentences, and names its move once."""

import pytest

from rummy_bots import hard
from rummy_bots.wording import as_a_hint, doing
from rummy_game.commands import Pass
from rummy_game.rulesets import RULESETS
from tests.support.tables import Table


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_hint_says_its_move_twice(ruleset):
    table = Table(ruleset)
    while table.table.status == "playing" and len(table.outcomes) < 60:
        best = hard.appraise(view := table.view())[0]
        hint = as_a_hint(view, best)
        assert hint[0].isupper() and hint.endswith(".") and "You can" not in hint
        assert best.command == Pass() or hint.lower().count(doing(view, best.command).lower()) <= 1
        if play := getattr(best.command, "play", None):
            assert hint.count(doing(view, play)) == 1
        table.play(best.command)
