"""Where a worker process starts. Its argument is `turns`, `audits`, `disputes` or `sweeper`."""

import sys

from rummy_events.store.connection import connect
from rummy_service import settings
from rummy_service.launch import logs
from rummy_workers import process
from rummy_workers.context import Context


def main(role: str) -> None:
    environ = settings.environment()
    logs.configure(settings.log_level(environ))
    store, queue = map(connect, settings.redis_urls(environ))
    process.run(role, Context.on(store, queue, settings.replicas(environ)))


if __name__ == "__main__":
    main(*sys.argv[1:])
