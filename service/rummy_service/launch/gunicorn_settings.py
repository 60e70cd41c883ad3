"""gunicorn reads this module as its configuration."""

import os

from rummy_service.launch.supervisor import die_with_parent

wsgi_app = "rummy_service.app:create_app()"
# Sync and threaded workers would be starved by open streams.
worker_class = "rummy_service.launch.http_worker.Worker"
workers = int(os.environ["WEB_CONCURRENCY"])
worker_connections = 10_000
keepalive = 75
graceful_timeout = 2
control_socket_disable = True
# By default, callers on loopback may set SCRIPT_NAME with a header.
forwarder_headers = ""
loglevel = "warning"


def post_fork(arbiter: object, worker: object) -> None:
    die_with_parent()
