"""The files in `deploy/`: their own commands and configuration, run without a container."""

import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests
import yaml

from tests.support.api import Caller, seat_people
from tests.support.programs import needs
from tests.support.servers import RUMMY, clean_environ, eventually, free_port, running
from tests.support.streams import Stream
from tests.support.topologies import Node

DEPLOY = Path(__file__).parents[1] / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
SECRETS = {
    "REDIS_PASSWORD": "pw",
    "POSTGRES_PASSWORD": "pw",
    "RUMMY_SIGNING_KEY": "ab" * 32,
    "RUMMY_OPERATOR_TOKEN": "op",
}


def test_compose_passes_on_every_setting_that_applies_to_it():
    documented = set(
        re.findall(r"^\| `([A-Z_]+)`", (DEPLOY.parent / "docs/settings.md").read_text(), re.M)
    )
    passed = {name for each in ("api", "worker") for name in SERVICES[each]["environment"]}
    assert documented - passed == {"RUMMY_QUEUE_URL", "RUMMY_REPLICAS", "RUMMY_REDIS_IS_DURABLE"}


def test_compose_has_no_default_secret():
    uses = re.findall(r"\$\{(\w+):?(.)", (DEPLOY / "compose.yaml").read_text())
    assert {(name, how) for name, how in uses if name in SECRETS} == {(n, "?") for n in SECRETS}


@pytest.mark.slow
def test_composes_commands_start_and_pass_their_health_checks(tmp_path, postgres):
    port, archive = str(free_port()), postgres.new_database()

    def here(text):
        text = re.sub(r"\$\{(\w+):(?:\?.*?|-(.*?))\}", lambda m: SECRETS.get(m[1], m[2]), text)
        text = text.replace("redis:6379", f"127.0.0.1:{store.port}").replace("8000", port)
        text = text.replace("postgres:5432/rummy", archive.partition("@")[2])
        return text.replace("0.0.0.0", "127.0.0.1")

    def is_healthy(service):
        _, program, *words = SERVICES[service]["healthcheck"]["test"]
        command = [*{"python": [sys.executable], "rummy": RUMMY}[program], *map(here, words)]
        return not subprocess.call(command, env=environ(service), stderr=subprocess.DEVNULL)

    def environ(service):
        return clean_environ(**{k: here(v) for k, v in SERVICES[service]["environment"].items()})

    with Node(tmp_path) as store, ExitStack() as stack:
        store.client.config_set("requirepass", "pw")
        assert not is_healthy("worker")
        for service in ("api", "worker"):
            command = [*RUMMY, *map(here, SERVICES[service]["command"])]
            stack.callback(stack.enter_context(running(command, env=environ(service))).terminate)
        assert eventually(lambda: is_healthy("api") and is_healthy("worker"))
        ada = Caller(f"http://127.0.0.1:{port}").new_player()
        assert ada.finished(ada.create(bots=["medium"] * 4, options={"target": 1}))["winners"]


@pytest.mark.parametrize("unit", sorted(DEPLOY.glob("systemd/*")), ids=lambda path: path.name)
def test_a_units_command_line_is_understood(unit):
    _, *words = shlex.split(re.search("ExecStart=(.*)", unit.read_text())[1])
    said = subprocess.run([*RUMMY, *words], env=clean_environ(), capture_output=True, check=False)
    assert b"REDIS_URL is not set" in said.stderr


def test_the_units_can_both_write_to_the_sqlite_file_that_the_docs_name():
    """With `DynamicUser`, only a `StateDirectory` is writable, and `User` defaults to the unit."""
    api, worker = (
        dict(re.findall(r"^(User|StateDirectory)=(.+)", unit.read_text(), re.M))
        for unit in DEPLOY.glob("systemd/*")
    )
    assert api == worker and api.keys() == {"User", "StateDirectory"}
    docs = (DEPLOY.parent / "docs/operations.md").read_text()
    assert f"sqlite:////var/lib/{api['StateDirectory']}/" in docs


def test_nginx_passes_streams_and_logs_no_ticket(server, tmp_path):
    nginx, port = needs("nginx", "/usr/sbin/nginx"), free_port()
    site = (DEPLOY / "nginx.conf").read_text().replace("443 ssl http2", f"127.0.0.1:{port}")
    site = re.sub(r".*ssl_certificate.*", "", site).replace(":8000", f":{server.port}")
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{each}_temp_path {tmp_path};" for each in temporary)
    http = paths + site.replace("/var/log/nginx", str(tmp_path))
    main = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {http} }}"
    (tmp_path / "nginx.conf").write_text(main)
    with running([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]):
        eventually((tmp_path / "pid").exists)
        url = f"http://127.0.0.1:{port}"
        game, (mover, other) = seat_people(Caller(url), 2)
        ticket = other.post(f"{game}/tickets").ok["ticket"]
        stream = Stream(url, f"{game}/stream?after=4&ticket={ticket}")
        mover.command(game, "draw_stock")
        assert next(stream)["type"] == "stock_drawn"
        mover.command(game, "resign")
        assert list(stream)[-1]["type"] == "game_ended"
        assert requests.post(f"{url}/v1/players", b" " * 70_000).json()["code"] == "too_large"
    log = (tmp_path / "rummy.log").read_text()
    assert "/stream" in log and ticket not in log
