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


def values_given_to_the_source(tree):
    """The text of each default, argument and assignment that can set `random_bytes`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arguments):
            by_position = [each.arg for each in node.posonlyargs + node.args]
            assert not any(map(is_the_source, by_position)), "Only keywords can be followed here."
            for parameter, default in zip(node.kwonlyargs, node.kw_defaults, strict=True):
                if is_the_source(parameter.arg) and default:
                    yield ast.unparse(default)
        elif (isinstance(node, ast.keyword) and is_the_source(node.arg)) or (
            isinstance(node, ast.Assign) and "random_bytes" in ast.unparse(node.targets)
        ):
            yield ast.unparse(node.value)


def test_shipped_code_only_passes_on_the_systems_source():
    sources = [text for file in SHIPPED if "random_bytes" in (text := file.read_text())]
    given = {value for text in sources for value in values_given_to_the_source(ast.parse(text))}
    assert {value for value in given if not is_the_source(value)} == {"secrets.token_bytes"}
    assert not any(FOLDER_VARIABLE in file.read_text() for file in SHIPPED)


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
