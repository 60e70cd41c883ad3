"""An archive for each store that the tests start: SQLite, or a database on a real PostgreSQL."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from rummy_events.archive.database import Database
from rummy_events.archive.pairing import pair
from rummy_events.ledger.writer import Ledger
from rummy_events.store.connection import connect
from tests.support.programs import needs
from tests.support.servers import ARCHIVES, eventually, free_port, is_running


def ledger_on(url):
    """As a new process would have it."""
    redis = connect(url)
    return Ledger(redis, Database(archive_of(url), redis))


def archive_of(url):
    """Paired with that store, as a launcher would leave it."""
    pair(ARCHIVES[url], connect(url))
    return ARCHIVES[url]


class Postgres:
    """It can be killed and started again. It will not run as root, so root runs it as nobody."""

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self._bin = Path(needs("initdb", *map(str, debian))).resolve().parent
        self._folder, self.port = Path(tempfile.mkdtemp(prefix="rummy-postgres-")), free_port()
        self._as = {"cwd": self._folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._as["user"] = "nobody"
        initdb = [
            self._bin / "initdb",
            "--no-sync",
            "--auth=trust",
            "--username=rummy",
            "-E",
            "UTF8",
            "--no-locale",
            ".",
        ]
        subprocess.run(initdb, check=True, **self._as)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self._folder)

    def start(self):
        command = [
            self._bin / "postgres",
            "-D",
            ".",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
        ]
        self.process = subprocess.Popen([*command, "-N", "300"], **self._as)
        eventually(lambda: self._ask("SELECT 1"))
        return self

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def signal(self, number):
        family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return family

    def kill(self):
        # Stopped first, so that it forks nothing more.
        self.process.send_signal(signal.SIGSTOP)
        family = self.signal(signal.SIGKILL)
        self.process.wait()
        eventually(lambda: not any(map(is_running, family)))

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        assert self._ask(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://rummy@127.0.0.1:{self.port}/{name}"

    def _ask(self, statement):
        with (
            suppress(psycopg.OperationalError),
            psycopg.connect(self._url("postgres"), autocommit=True) as db,
        ):
            return bool(db.execute(statement))
        return False
