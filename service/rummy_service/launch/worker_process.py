"""Where a worker process starts. Its one argument is a role of `process.run`."""

import sys

from rummy_events.store.archive.database import Database
from rummy_events.store.redis.connection import connect
from rummy_service import settings
from rummy_service.launch import logs
from rummy_workers import process
from rummy_workers.context import Context


def main(role: str) -> None:
    environ = settings.environment()
    logs.configure(settings.log_level(environ))
    store, queue = map(connect, settings.redis_urls(environ))
    database = Database(
        settings.database_url(environ), store, timeout=30 if role == "archivist" else 2
    )
    context = Context(store, queue, database, settings.replicas(environ))
    process.run(role, context, settings.archive_seconds(environ))


if __name__ == "__main__":
    main(*sys.argv[1:])
