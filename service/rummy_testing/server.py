"""`rummy serve` in a folder of its own, with short ways to get an app or a player."""

import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final, Self
from urllib.parse import urlsplit

from rummy_client import Api, App, Client

_START_SECONDS: Final = 120
_PATIENCE: Final = 30
_LOOPBACK: Final = ("127.0.0.1", "localhost")


class RummyServer:
    """Runs inside a `with` block. It has no rate limits, and reads no settings of the developer's,
    which could point it at real data.

    It has its `url`, its `operator_token` and the path of its `log`. Webhooks may go by `http` to
    its `webhook_port`.
    """

    def __init__(self, folder: Path) -> None:
        self.url = ""
        self.operator_token = secrets.token_hex()
        self.log = folder / "server.log"
        self.webhook_port = _free_port()
        """A free port. Webhooks may be sent to it, at `127.0.0.1` or `localhost`."""
        self._folder, self._allowed = folder, {self.webhook_port}
        self._running, self._apps = ExitStack(), ExitStack()

    def __enter__(self) -> Self:
        self._start(port=0)
        return self

    def __exit__(self, *_: object) -> None:
        with self._running:
            self._apps.close()

    def app_token(self, name: str = "Test app") -> str:
        """The token of a new app."""
        with closing(Api(self.url, self.operator_token, patience=_PATIENCE)) as operator:
            return str(operator.post("/v1/apps", {"name": name})["token"])

    def app(self, name: str = "Test app", *, secret: str | None = None) -> App:
        """A new app, with a new folder. Its feed has nothing of any other test."""
        app = App(self.url, self.app_token(name), self._new(), secret=secret, patience=_PATIENCE)
        return self._apps.enter_context(closing(app))

    def player(self, name: str = "Ada") -> Client:
        """A new player, with a new folder."""
        return Client(self.url, name, self._new(), patience=_PATIENCE)

    def allow_webhooks(self, port: int) -> None:
        """Let webhooks go to another port on loopback. The server restarts, and keeps its games."""
        if port not in self._allowed:
            self._allowed.add(port)
            self._running.close()
            self._start(urlsplit(self.url).port or 0)

    def _new(self) -> str:
        return tempfile.mkdtemp(prefix="client-", dir=self._folder)

    def _start(self, port: int) -> None:
        command = [sys.executable, "-P", "-m", "rummy_service", "serve", "--port", str(port)]
        command += ["--data", str(self._folder / "data")]
        with ExitStack() as running, self.log.open("wb") as log:
            process = subprocess.Popen(
                command, env=self._environ(), stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
            running.enter_context(process)
            running.callback(process.terminate)
            self.url = self._wait_for_url(process)
            self._running = running.pop_all()

    def _wait_for_url(self, process: subprocess.Popen[bytes]) -> str:
        stop = time.monotonic() + _START_SECONDS
        while True:
            has_failed = process.poll() is not None or time.monotonic() > stop
            said = self.log.read_text("utf-8", "replace")
            if has_failed:
                raise RuntimeError(f"The Rummy server did not start. It said:\n{said}")
            if ready := re.search(r"ready at (http://\S+)\n", said):
                return ready[1]
            time.sleep(0.02)

    def _environ(self) -> dict[str, str]:
        settings = ("RUMMY_", "REDIS_URL", "DATABASE_URL")
        allowed = (f"{host}:{port}" for host in _LOOPBACK for port in self._allowed)
        return {
            **{name: value for name, value in os.environ.items() if not name.startswith(settings)},
            "RUMMY_OPERATOR_TOKEN": self.operator_token,
            "RUMMY_RATE_LIMIT": "off",
            "RUMMY_WEBHOOK_ALLOW": ",".join(allowed),
            "WEB_CONCURRENCY": "1",
        }


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
