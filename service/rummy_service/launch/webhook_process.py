"""Where the webhook worker starts. It loads far less than other workers, so has its own entry."""

import os

from rummy_events.store.redis.connection import connect
from rummy_service import settings
from rummy_service.launch import logs
from rummy_service.launch.supervisor import allow_open_files
from rummy_workers import jobs
from rummy_workers.heartbeats import Heartbeats
from rummy_workers.webhooks import delivery


def main() -> None:
    environ = settings.environment()
    logs.configure(settings.log_level(environ))
    allow_open_files()
    os.nice(jobs.NICENESS["webhooks"])
    store, queue = map(connect, settings.redis_urls(environ))
    allowed = settings.webhook_allow(environ)
    delivery.CURRENT.set(delivery.Context(store, settings.replicas(environ), allowed))
    heartbeats = Heartbeats(queue)
    jobs.work(jobs.queue("webhooks", queue), lambda: heartbeats.beat("webhooks"))
    # A normal exit would wait for the slowest receiver before the worker could be started again.
    os._exit(0)


if __name__ == "__main__":
    main()
