"""gunicorn reads this module as its configuration."""

import os

from rummy_service.launch.supervisor import die_with_parent

wsgi_app = "rummy_service.app:create_app()"
# Sync and threaded workers would be starved by open streams.
worker_class = "gevent"
workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))
worker_connections = 10_000
keepalive = 75
graceful_timeout = 2
control_socket_disable = True
loglevel = "warning"


def post_fork(arbiter: object, worker: object) -> None:
    die_with_parent()
