"""The auditor runs bots again, so their choices may depend on nothing but the view."""

import ast
import builtins
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import rummy_bots
from rummy_game.events import BotRevision
from tests.support.bot_revisions import digests, frozen

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_revision_always_makes_the_same_choices_and_never_sums_floats(monkeypatch):
    def sum_of_integers(values, start=0, plain=sum):
        """Python 3.12 changed how `sum` rounds."""
        values = list(values)
        assert not any(isinstance(each, float) for each in values), "use math.fsum"
        return plain(values, start)

    monkeypatch.setattr(builtins, "sum", sum_of_integers)
    found, kept = digests(), frozen()
    assert found.keys() <= kept.keys(), "Freeze what is new: python -m tests.support.bot_revisions"
    assert found == kept, "A released revision is gone or has changed: see docs/bots.md"


def test_every_frozen_revision_can_be_run():
    named = {tuple(line.partition(":")[0].split("/")) for line in frozen()}
    assert named >= {("easy", "2"), ("medium", "2"), ("hard", "2")}
    assert all(rummy_bots.can_run(BotRevision(level, int(number))) for level, number in named)


@pytest.mark.slow
@pytest.mark.parametrize("order", ["1", "2", "3"])
def test_no_choice_depends_on_the_order_of_a_set(order):
    code = "import json, tests.support.bot_revisions as b; print(json.dumps(b.digests()))"
    environ = {**os.environ, "PYTHONHASHSEED": order}
    found = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environ)
    assert json.loads(found).items() <= frozen().items()


def test_bots_use_only_mathematics_that_rounds_alike_everywhere():
    used = {
        name.name
        for path in Path(rummy_bots.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Import) or getattr(node, "module", "") == "math"
        for name in node.names
    }
    exact = {"fsum", "prod", "sqrt", "comb", "factorial", "inf"}
    assert {"fsum"} <= used <= {*exact, "os", "dataclasses"}
