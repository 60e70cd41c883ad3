"""`rummy_server`, as the tests of an app get it."""

import re
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.installs import ROOT, User

pytestmark = pytest.mark.slow

MORE_TESTS = """
import json
from http.server import BaseHTTPRequestHandler, HTTPServer

import msgspec
import pytest
from rummy_client import Api, Notice

@pytest.mark.parametrize("is_own_port", [False, True])
def test_a_webhook_arrives(is_own_port, rummy_server):
    app, url, bodies = rummy_server.app(), rummy_server.url, []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    port = 0 if is_own_port else rummy_server.webhook_port
    with HTTPServer(("127.0.0.1", port), Receiver) as http:
        rummy_server.allow_webhooks(http.server_port)
        app.api.call("PUT", "/v1/apps/me/webhook", {"url": f"http://127.0.0.1:{http.server_port}/"})
        table = app.host("gin", [app.player("user-1", "Ada")], bots=["easy"])
        http.timeout = 60
        http.handle_request()
    notice = msgspec.convert(bodies[0]["data"], Notice)
    assert notice.external_id == "user-1" and app.seat_of(notice).game_id == table.id
    assert rummy_server.url == url

def test_the_operator_and_a_player(rummy_server):
    assert rummy_server.player("Bob").api.get("/v1/players/me")["name"] == "Bob"
    assert Api(rummy_server.url, rummy_server.operator_token).post("/v1/apps", {"name": "Club"})
"""


@pytest.fixture
def user(tmp_path):
    # The fixture must not follow the developer's settings to their own data.
    return User(Path(sys.executable).parent, tmp_path / "home", REDIS_URL="unix:///nowhere")


def test_the_plugin_imports_nothing_else_of_rummy(user):
    code = "import sys, rummy_testing.plugin; print(*(x for x in sys.modules if 'rummy' in x))"
    assert set(user.run("python", "-c", code).split()) == {"rummy_testing", "rummy_testing.plugin"}


def test_an_apps_tests_pass_and_leave_no_process(user, tmp_path):
    (example,) = re.findall(r"```py\n(.*?)```", (ROOT / "docs/python-client.md").read_text(), re.S)
    (user.home / "test_app.py").write_text(example + MORE_TESTS)
    assert "4 passed" in user.run("python", "-m", "pytest", "--basetemp", tmp_path / "run")
    commands = (" ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"]))
    assert not [each for each in commands if str(tmp_path / "run") in each]
