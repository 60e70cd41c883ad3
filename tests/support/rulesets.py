"""Rulesets that are not shipped, and what later revisions add to those that are."""

import re
import shutil
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import rummy_game
from rummy_game import rulesets
from rummy_game.rules.options import Switch

DUEL = re.search(
    r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/rulesets.md").read_text(), re.DOTALL
)[1]


@contextmanager
def registered(*more, newest=False):
    """Known to this process alone, and only for now."""
    kept = [(each, dict(each)) for each in (rulesets.REVISIONS, rulesets.RULESETS)]
    try:
        for ruleset in more:
            rulesets.REVISIONS.pop((ruleset.id, ruleset.revision), None)
            rulesets.register(ruleset)
            if newest:
                rulesets.RULESETS[ruleset.id] = ruleset
        rulesets._rules.cache_clear()
        yield
    finally:
        for registry, before in kept:
            registry.clear()
            registry.update(before)
        rulesets._rules.cache_clear()


def release_with(folder, **files):
    """The environment of a release whose `rulesets/` also holds these files."""
    copy = shutil.copytree(Path(rummy_game.__file__).parent, folder / "release" / "rummy_game")
    for name, source in files.items():
        (copy / "rulesets" / f"{name}.py").write_text(source)
    return {"PYTHONPATH": str(copy.parent)}


def changed(name, change, **more):
    """A shipped ruleset whose `Rules` have gone through `change`.

    It extends nothing, or a game with the usual options would get the unchanged rules.
    """
    shipped, more = rulesets.RULESETS[name], {"extends": None, "presets": {}, **more}
    return replace(shipped, rules=lambda *settled: change(shipped.rules(*settled)), **more)


def first_seats(name):
    """The seat counts of the ruleset before any revision added to them."""
    return (rulesets.RULESETS[name].extends or rulesets.RULESETS[name]).seats


def turned_on(ruleset, name):
    """Options in which that one is not at its default."""
    return {name: isinstance(ruleset.options[name], Switch) or 2}


def added_seats(ruleset):
    return [seats for seats in ruleset.seats if seats not in (ruleset.extends or ruleset).seats]


def added_options(ruleset):
    return [name for name in ruleset.options if name not in (ruleset.extends or ruleset).options]


def added_tables(ruleset):
    """The seats and options of one table for each thing that the revision adds to an older one."""
    usual = ruleset.settle_seats(None)
    return [
        *((seats, {}) for seats in added_seats(ruleset)),
        *((usual, turned_on(ruleset, name)) for name in added_options(ruleset)),
    ]
