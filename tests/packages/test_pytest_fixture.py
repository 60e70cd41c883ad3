"""`rummy_server`, as the tests of an app get it."""

import re
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.installs import ROOT, User

MORE_TESTS = """
from rummy_client import Api

def test_the_operator_and_a_restart(rummy_server):
    ada, url = rummy_server.player("Ada"), rummy_server.url
    rummy_server.allow_webhooks(rummy_server.webhook_port + 1)
    assert rummy_server.url == url and ada.api.get("/v1/players/me")["name"] == "Ada"
    assert Api(url, rummy_server.operator_token).post("/v1/apps", {"name": "Club"})["token"]
"""


@pytest.fixture
def user(tmp_path):
    # The fixture must not follow the developer's settings to their own data.
    return User(Path(sys.executable).parent, tmp_path / "home", REDIS_URL="unix:///nowhere")


def test_the_plugin_imports_nothing_else_of_rummy(user):
    code = "import sys, rummy_testing.plugin; print(*(x for x in sys.modules if 'rummy' in x))"
    assert set(user.run("python", "-c", code).split()) == {"rummy_testing", "rummy_testing.plugin"}


@pytest.mark.slow
def test_the_manuals_test_passes_and_leaves_no_process(user, tmp_path):
    (example,) = re.findall(r"```py\n(.*?)```", (ROOT / "docs/python-client.md").read_text(), re.S)
    (user.home / "test_app.py").write_text(example + MORE_TESTS)
    assert "2 passed" in user.run("python", "-m", "pytest", "--basetemp", tmp_path / "run")
    commands = (" ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"]))
    assert not [each for each in commands if str(tmp_path / "run") in each]
