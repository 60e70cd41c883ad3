"""The server's roles: the API, the workers, or both over a private Redis."""

import secrets
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from rummy_events.store.archive.database import Database
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.keys import RESTORING
from rummy_service.actions.server import ONLY_THE_ARCHIVE_IS_DOWN
from rummy_service.launch import keys
from rummy_service.launch.archive import ready_archive
from rummy_service.launch.checks import (
    answers,
    check_durable,
    check_may_publish,
    check_redis,
    listen,
)
from rummy_service.launch.data_folder import DataFolder
from rummy_service.launch.key_files import KeyFiles
from rummy_service.launch.private_redis import private_queue, private_redis
from rummy_service.launch.supervisor import Program, Supervisor
from rummy_service.settings import (
    CannotStart,
    Settings,
    database_url,
    environment,
    is_vouched_for,
    redis_urls,
)
from rummy_workers.heartbeats import Heartbeats

# -P keeps the current folder, and whatever modules lie in it, off the children's import path.
_PYTHON = (sys.executable, "-P", "-m")
_WORKER = (*_PYTHON, "rummy_service.launch.worker_process")


def serve(host: str, port: int, data: Path) -> None:
    environ = environment()
    folder = DataFolder(data)
    listener = listen(host, port)
    environ.setdefault("RUMMY_LOG_LEVEL", "warning")
    environ.setdefault("DATABASE_URL", folder.archive_url)
    environ["RUMMY_WITNESSES"] = str(folder.path / "signed")
    key_files = KeyFiles(folder)
    key_files.complete(environ)
    if "RUMMY_OPERATOR_TOKEN" not in environ:
        environ["RUMMY_OPERATOR_TOKEN"] = folder.secret("operator-token", secrets.token_hex)

    with ExitStack() as stack:
        environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(_metrics_folder())
        stores: dict[str, Program] = {}
        if is_private := "REDIS_URL" not in environ:
            store, environ["REDIS_URL"] = stack.enter_context(private_redis(folder))
            stores[environ["REDIS_URL"]] = store
            if "RUMMY_QUEUE_URL" not in environ:
                queue, environ["RUMMY_QUEUE_URL"] = private_queue(environ["REDIS_URL"])
                stores[environ["RUMMY_QUEUE_URL"]] = queue
        settings = Settings.read(environ)
        supervisor = stack.enter_context(Supervisor(environ))
        supervisor.start(*stores.values())
        supervisor.wait_until(lambda: all(map(answers, stores)))
        _check_stores(environ)
        key_files.note(keys.check_against_store(settings))
        own_redis = str(folder.path / "redis") if is_private else ""
        compactor = Program("compactor", (*_PYTHON, "rummy_service.launch.compaction", own_redis))
        supervisor.start(_api(listener), *_workers(), compactor)
        supervisor.wait_until(lambda: folder.disk.is_full or _is_ready(listener))
        click.echo(f"Rummy is ready at {_address(listener)}")
        click.echo(f"Its data is in {folder.path}. Ctrl-C stops it.")
        redis = connect(settings.store_url)
        supervisor.keep_running(lambda: folder.disk.watch(redis) if is_private else None)


def api(host: str, port: int) -> None:
    environ = environment()
    settings = Settings.read(environ)
    _check_stores(environ)
    listener = listen(host, port)
    with (
        _metrics_folder() as metrics,
        Supervisor({**environ, "PROMETHEUS_MULTIPROC_DIR": metrics}) as supervisor,
    ):
        keys.check_against_store(settings)
        supervisor.start(_api(listener))
        click.echo(f"The API is listening at {_address(listener)}")
        supervisor.keep_running()


def worker() -> None:
    environ = environment()
    _check_stores(environ)
    with Supervisor(environ) as supervisor:
        supervisor.start(*_workers())
        click.echo("The workers are running.")
        supervisor.keep_running()


def check_worker() -> None:
    environ = environment()
    store_url, queue_url = redis_urls(environ)
    check_redis("REDIS_URL", store_url)
    if queue_url != store_url:
        check_redis("RUMMY_QUEUE_URL", queue_url)
    heartbeats = Heartbeats(connect(queue_url))
    if complaint := heartbeats.complaint(socket.gethostname(), with_webhooks=True):
        raise CannotStart(f"On this host: {complaint}")
    try:
        with closing(Database(database_url(environ), connect(store_url))) as database:
            database.check()
    except ArchiveUnavailable as error:
        raise CannotStart(f"Cannot use the archive that DATABASE_URL names: {error}") from None


def _check_stores(environ: dict[str, str]) -> None:
    (store_url, queue_url), archive = redis_urls(environ), database_url(environ)
    check_redis("REDIS_URL", store_url)
    check_durable(store_url, vouched_for=is_vouched_for(environ))
    check_may_publish(store_url)
    if connect(store_url).exists(RESTORING()):
        raise CannotStart("A restore into this store did not finish. Run `rummy restore` again.")
    if queue_url != store_url:
        check_redis("RUMMY_QUEUE_URL", queue_url)
    ready_archive(archive, connect(store_url), may_be_down=True)


def _metrics_folder() -> TemporaryDirectory[str]:
    """A temporary folder for the memory-mapped metrics files.

    The data folder's disk may fill up, and a process dies if a file that it has mapped cannot grow.
    """
    return TemporaryDirectory(prefix="rummy-metrics-")


def _api(listener: socket.socket) -> Program:
    settings = "python:rummy_service.launch.gunicorn_settings"
    # gunicorn imports from its working folder, so it is given one that holds nothing of the user's.
    flags = ("--config", settings, "--bind", f"fd://{listener.fileno()}", "--chdir", "/")
    return Program("API", (*_PYTHON, "gunicorn", *flags), inherits=[listener.fileno()])


def _workers() -> list[Program]:
    return [
        Program("bot worker", (*_WORKER, "turns")),
        Program("replay worker", (*_WORKER, "audits")),
        Program("dispute worker", (*_WORKER, "disputes")),
        Program("webhook worker", (*_PYTHON, "rummy_service.launch.webhook_process")),
        Program("archivist", (*_WORKER, "archivist")),
        Program("sweeper", (*_WORKER, "sweeper")),
    ]


def _reachable(listener: socket.socket) -> tuple[str, int]:
    host, port = listener.getsockname()[:2]
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port


def _address(listener: socket.socket) -> str:
    host, port = _reachable(listener)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_ready(listener: socket.socket) -> bool:
    connection = HTTPConnection(*_reachable(listener), timeout=3)
    try:
        connection.request("GET", "/readyz")
        reply = connection.getresponse()
        return reply.status == 200 or ONLY_THE_ARCHIVE_IS_DOWN.encode() in reply.read()
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
