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

from rummy_events.store.archive.database import Database
from rummy_events.store.archive.pairing import pair
from rummy_events.store.redis.connection import connect
from rummy_workers.context import Context
from tests.support.programs import needs
from tests.support.seeding.seeded_random import server_bytes
from tests.support.servers import ARCHIVES, eventually, free_port, is_running


def stores_on(url):
    """As a new worker process would have them, but with the test's seeded deals."""
    redis = connect(url)
    context = Context(redis, redis, Database(archive_of(url), redis))
    context.games._random_bytes = server_bytes
    return context


def ledger_on(url):
    return stores_on(url).games


def archive_of(url):
    """Paired with that store, as a launcher would leave it."""
    pair(ARCHIVES[url], connect(url))
    return ARCHIVES[url]


class Postgres:
    """It can be killed and started again."""

    def __init__(self, **settings):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self._bin = Path(needs("initdb", *map(str, debian))).resolve().parent
        self._folder, self.port = Path(tempfile.mkdtemp(prefix="rummy-postgres-")), free_port()
        self._as = _unprivileged(self._folder)
        self._settings = [f"--{name}={value}" for name, value in settings.items()]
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
        self.process = subprocess.Popen([*command, "-N", "300", *self._settings], **self._as)
        eventually(lambda: _ask(self.url_of("postgres"), "SELECT 1"))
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

    def new_database(self, options=""):
        name = f"test_{secrets.token_hex(4)}"
        assert _ask(self.url_of("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url_of(name)

    def url_of(self, name):
        return f"postgresql://rummy@127.0.0.1:{self.port}/{name}"


class PgBouncer:
    """In transaction mode, with fewer sessions than it has clients."""

    def __init__(self, postgres):
        self._folder, self.port = Path(tempfile.mkdtemp(prefix="rummy-pgbouncer-")), free_port()
        self._postgres = postgres
        (self._folder / "users").write_text('"rummy" ""\n')
        (self._folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )

    def __enter__(self):
        command = [needs("pgbouncer", "/usr/sbin/pgbouncer"), "pgbouncer.ini"]
        self.process = subprocess.Popen(command, **_unprivileged(self._folder))
        eventually(lambda: _ask(self.in_front_of(self._postgres.url_of("postgres")), "SELECT 1"))
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self._folder)

    def in_front_of(self, url):
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")


def _unprivileged(folder):
    """Options for a quiet process in `folder`. These servers will not run as root."""
    options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if os.geteuid() == 0:
        shutil.chown(folder, "nobody")
        options["user"] = "nobody"
    return options


def _ask(url, statement):
    with suppress(psycopg.OperationalError), psycopg.connect(url, autocommit=True) as db:
        return bool(db.execute(statement))
    return False
