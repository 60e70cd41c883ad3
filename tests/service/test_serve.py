"""`rummy serve` as an operator runs it."""

import json
import shutil
import signal
import socket
import stat
from contextlib import suppress
from http.client import HTTPResponse

import psutil
import pytest
import requests

from rummy_service.launch.checks import listen
from tests.support.api import Caller, eager
from tests.support.servers import Server, complaint, eventually, is_running

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    deep = tmp_path_factory.mktemp("serve") / ("a long name with spaces " * 6)
    deep.mkdir()
    with Server(deep) as server:
        yield server


def test_it_listens_on_loopback_alone_and_keeps_its_secrets_private(server):
    listening = {
        each.laddr
        for process in server.family()
        for each in process.net_connections("inet")
        if each.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", server.port)}
    for name in ("signing-key", "operator-token"):
        assert stat.S_IMODE((server.data / name).stat().st_mode) == 0o600
    assert Caller(server.url).get("/readyz").status == 200


def test_a_chunked_body_over_the_limit_is_refused(server):
    chunks = (b" " * 1000 for _ in range(70))
    assert Caller(server.url).post("/v1/players", raw=chunks).problem == (413, "too_large")


POST = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nConnection: close\r\n"


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n{}\r\n0\r\n\r\n", "malformed_request"),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n20\r\n{", "malformed_request"),
        (POST + b'Content-Length: 50\r\n\r\n{"name":"a"}', "malformed_request"),
        (POST + b"Content-Length: x\r\n\r\n", "malformed_request"),
        (POST + b"SCRIPT_NAME: /z\r\n\r\n", "malformed_request"),
        (POST + b"Content-Length: 99999999\r\n\r\n", "too_large"),
        (b"GET /" + b"a" * 5000 + b" HTTP/1.1\r\n\r\n", "too_large"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_broken_http_gets_a_problem_document(server, sent, code):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(sent)
        # The server may have answered and hung up already.
        with suppress(OSError):
            connection.shutdown(socket.SHUT_WR)
        reply = HTTPResponse(connection)
        reply.begin()
        assert reply.getheader("Content-Type") == "application/problem+json"
        assert json.load(reply)["code"] == code
    assert "Traceback" not in server.log.read_text()


def test_bad_settings_get_one_line(tmp_path):
    serve = ("serve", "--port", 0, "--data", tmp_path)
    assert "WEB_CONCURRENCY must be" in complaint(*serve, WEB_CONCURRENCY="0")
    (tmp_path / "signing-key").write_text("not hex")
    assert f"{tmp_path}/signing-key must be 64 hex digits" in complaint(*serve)


def test_a_busy_port_gets_one_line(server, tmp_path):
    line = complaint("serve", "--port", server.port, "--data", tmp_path)
    assert f"port {server.port}: address already in use" in line


def test_a_locked_folder_gets_one_line(server):
    assert "locked by another server" in complaint("serve", "--port", 0, "--data", server.data)


def test_a_missing_redis_gets_one_line_with_the_install_command(tmp_path):
    line = complaint("serve", "--port", 0, "--data", tmp_path, PATH=str(tmp_path))
    assert "Redis is not installed" in line and " install redis" in line


def test_an_unreachable_redis_gets_one_line_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"redis://:hunter2@127.0.0.1:{closed.getsockname()[1]}"
        line = complaint("serve", "--port", 0, "--data", tmp_path, REDIS_URL=url)
    assert "Cannot reach" in line and "hunter2" not in line


def test_a_single_role_names_the_setting_that_it_lacks():
    assert "REDIS_URL is not set" in complaint("worker")
    store = {"REDIS_URL": "unix:///nowhere"}
    assert "DATABASE_URL is not set" in complaint("worker", **store)
    assert "must be sqlite" in complaint("worker", **store, DATABASE_URL="mysql://secret@host")
    assert "RUMMY_SIGNING_KEY is not set" in complaint("api", **store, DATABASE_URL="sqlite:///a")


def is_ready(server):
    try:
        return requests.get(f"{server.url}/readyz", timeout=30).ok
    except requests.ConnectionError:
        return False


@pytest.mark.parametrize("word", ["redis.sock", "queue.sock", "gunicorn", "turns", "sweeper"])
def test_a_child_that_dies_is_started_again(server, word):
    restarts = server.log.read_text().count("Starting it again")
    if word == "redis.sock":
        shutil.rmtree((server.data / "redis.sock").readlink().parent)
        restarts += 1  # The queue's socket has gone too.
    else:
        server.child(word).kill()
    eventually(lambda: server.log.read_text().count("Starting it again") > restarts)
    eventually(lambda: is_ready(server))
    ada = Caller(server.url).new_player()
    assert ada.finished(ada.create(bots=["medium"] * 4, options={"target": 1}))["winners"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_no_process_behind(tmp_path, how):
    with Server(tmp_path) as server:
        family = server.family()
        assert server.stop(how) == 0
    assert len(family) > 4 and not any(map(is_running, family))
    assert len(server.log.read_text().splitlines()) == 2


def test_after_kill_9_of_everything_no_acknowledged_move_is_missing_and_bots_carry_on(tmp_path):
    with Server(tmp_path) as server:
        ada = Caller(server.url).new_player()
        game = ada.create(bots=["medium"] * 3, options={"target": 120})
        ada.sit(game)
        ada.play(game, until=lambda view: view["hand"] >= 2)
        server.child("turns").suspend()
        bots_alone = ada.create(bots=["medium"] * 4, options={"target": 50})
        view = ada.view(game)
        while view["you"]["legal"]:
            view = ada.post(f"{game}/commands", eager(view)).ok["view"]
        server.kill_everything()

        server.start()
        receipt = view["receipt"]
        assert ada.events(game)[receipt["seq"] - 1]["hash"] == receipt["hash"]
        assert ada.play(game)["receipt"]["key"] == receipt["key"]
        assert ada.finished(bots_alone)["winners"]


def test_a_connection_made_before_the_api_is_up_sends_its_replies_at_once():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as early,
    ):
        assert early.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
