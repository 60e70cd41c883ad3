"""Real servers on loopback, started and stopped by the tests."""

import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

from rummy_events.store.archive.pairing import pair
from rummy_events.store.redis.connection import connect
from rummy_service.launch.checks import answers
from rummy_service.launch.data_folder import DataFolder
from rummy_service.launch.private_redis import private_redis

RUMMY = [sys.executable, "-m", "rummy_service"]

ARCHIVES = {}
"""The `DATABASE_URL` that goes with each `REDIS_URL`."""


def clean_environ(**more):
    """The developer's own settings must never point a test at their data."""
    kept = {
        k: v for k, v in os.environ.items() if not k.startswith(("REDIS_", "RUMMY_", "DATABASE_"))
    }
    if more.get("REDIS_URL") in ARCHIVES:
        kept["DATABASE_URL"] = ARCHIVES[more["REDIS_URL"]]
    if "PYTHONPATH" in more.keys() & kept.keys():
        # The tests' own path holds the `sitecustomize.py` that seeds the process.
        more["PYTHONPATH"] += os.pathsep + kept["PYTHONPATH"]
    return {**kept, "WEB_CONCURRENCY": "2", **more}


def eventually(check, seconds=30):
    """The first true answer of `check`. The limit only keeps a broken test from hanging."""
    stop = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < stop, "gave up waiting"
        time.sleep(0.01)
    return answer


def free_port():
    """Below the range of outgoing connections, which could take it while its server restarts."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := 20_000 + secrets.randbelow(12_000)))
            return port


@contextmanager
def running(command, **more):
    with subprocess.Popen(command, **more) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def redis_server(path, archive=None):
    with private_redis(DataFolder(path)) as (program, url), running(program.command):
        eventually(lambda: answers(url))
        ARCHIVES[url] = archive or f"sqlite:///{path}/archive.sqlite"
        pair(ARCHIVES[url], connect(url))
        yield url


def worker(role, url, **environ):
    command = [sys.executable, "-m", "rummy_service.launch.worker_process", role]
    return running(command, env=clean_environ(REDIS_URL=url, **environ))


def rummy(*words, **environ):
    return subprocess.run(
        [*RUMMY, *map(str, words)],
        env=clean_environ(**environ),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )


def complaint(*words, **environ):
    done = rummy(*words, **environ)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    return line


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Server:
    """`rummy serve`, or another role, as a user runs it."""

    def __init__(self, folder, *words, **environ):
        self.data, self.log, self.port = folder / "data", folder / "server.log", free_port()
        self.words = words or ("serve", "--data", str(self.data))
        self.environ = clean_environ(**environ)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        with self.log.open("w") as log:
            command = [*RUMMY, *self.words, "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self.environ, stdout=log, stderr=log)
        try:
            found = eventually(self._announced, 90)
        except AssertionError:
            self.process.terminate()
            raise
        self.url, self.port = found[0], int(found[1])
        return self

    def _announced(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"http://127\.0\.0\.1:(\d+)", self.log.read_text())

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def child(self, word):
        return next(each for each in self.family()[1:] if word in " ".join(each.cmdline()))

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(60)

    def kill_everything(self):
        family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        eventually(lambda: not any(map(is_running, family)))
