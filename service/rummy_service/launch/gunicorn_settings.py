"""gunicorn reads this module as its configuration."""

import gc
import logging
import os

from rummy_service.launch import logs
from rummy_service.launch.supervisor import allow_open_files, die_with_parent
from rummy_service.settings import MAX_CONNECTIONS, log_level

wsgi_app = "rummy_service.launch.api_process:application()"
# Sync and threaded workers would be starved by open streams.
worker_class = "rummy_service.launch.http_worker.Worker"
workers = int(os.environ["WEB_CONCURRENCY"])
worker_connections = MAX_CONNECTIONS
keepalive = 75
graceful_timeout = 5
control_socket_disable = True
# By default gunicorn trusts callers on loopback, who could then set SCRIPT_NAME with a header.
forwarded_allow_ips = ""
forwarder_headers = ""
loglevel = "warning"


def post_fork(arbiter: object, worker: object) -> None:
    die_with_parent()
    allow_open_files()


def post_worker_init(worker: object) -> None:
    # The application's objects live forever, so a collection need not walk them again and again.
    gc.freeze()
    gc.set_threshold(20_000)


def on_starting(arbiter: object) -> None:
    """Make gunicorn log JSON, as the rest of the server does."""
    own = logging.getLogger("gunicorn.error")
    own.handlers = [logs.configure(log_level(os.environ))]
