"""Only a test can hand the server its random bytes. Nothing that an operator sets can."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

from tests.support.api import Caller, seat_people
from tests.support.seeding.seeded_random import FOLDER_VARIABLE, rewind
from tests.support.servers import Server

ROOT = Path(__file__).parents[2]
WHEEL = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]
SHIPPED = [file for name in WHEEL["wheel"]["packages"] for file in (ROOT / name).rglob("*.py")]


def is_the_source(name):
    return re.fullmatch(r"[\w.]*random_bytes", str(name))


def nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def takers(tree):
    """The name of each class or function that takes the source by position, and that position."""
    for owner in nodes(tree, ast.Module | ast.ClassDef):
        for function in (each for each in owner.body if isinstance(each, ast.FunctionDef)):
            names = [each.arg for each in function.args.args if each.arg not in ("self", "cls")]
            if "random_bytes" in names:
                name = owner.name if function.name == "__init__" else function.name
                yield name, names.index("random_bytes")


def calls(tree):
    """Each call, and the name of what it calls. `super().__init__` calls the base classes."""
    for call in nodes(tree, ast.Call):
        yield ast.unparse(call.func).rpartition(".")[2], call
    for owner in nodes(tree, ast.ClassDef):
        for call in nodes(owner, ast.Call):
            if ast.unparse(call.func) == "super().__init__":
                yield from ((ast.unparse(base), call) for base in owner.bases)


def values_given_to_the_source(tree, positions):
    """Each default, argument and assignment that can set `random_bytes`."""
    for each in nodes(tree, ast.arguments):
        defaults = [
            *zip(each.kwonlyargs, each.kw_defaults, strict=True),
            *zip(each.args[::-1], each.defaults[::-1], strict=False),
        ]
        yield from (value for name, value in defaults if value and is_the_source(name.arg))
    for name, call in calls(tree):
        yield from (each.value for each in call.keywords if is_the_source(each.arg))
        if name in positions:
            yield from call.args[positions[name] :][:1]
    for each in nodes(tree, ast.Assign):
        if "random_bytes" in ast.unparse(each.targets):
            yield each.value


def test_shipped_code_only_passes_on_the_systems_source():
    texts = [file.read_text() for file in SHIPPED]
    positions = dict(x for text in texts if "random_bytes" in text for x in takers(ast.parse(text)))
    words = ["random_bytes", *positions]
    trees = [ast.parse(text) for text in texts if any(word in text for word in words)]
    given = {ast.unparse(x) for tree in trees for x in values_given_to_the_source(tree, positions)}
    assert {value for value in given if not is_the_source(value)} == {"secrets.token_bytes"}
    assert not any(FOLDER_VARIABLE in text for text in texts)


@pytest.mark.slow
def test_two_servers_with_the_same_settings_deal_differently(tmp_path, monkeypatch):
    # The tests' seed stays in the environment. Only the code that reads it is taken away.
    monkeypatch.delenv("PYTHONPATH")
    seeds = dict.fromkeys(["SEED", "RUMMY_SEED", "PYTHONHASHSEED"], "1")
    settings = {"RUMMY_SIGNING_KEY": "11" * 32, "WEB_CONCURRENCY": "1", **seeds}
    views = []
    for name in "ab":
        rewind()
        (folder := tmp_path / name).mkdir()
        with Server(folder, **settings) as server:
            game, (ada, _) = seat_people(Caller(server.url), 2)
            views.append({**ada.view(game)["you"], **ada.events(game)[0]["data"], "game": game})
    assert [key for key in ("game", "commitment", "cards") if views[0][key] == views[1][key]] == []
