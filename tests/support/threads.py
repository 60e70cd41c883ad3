"""Threads that cannot hang a test. A pool would wait for ever for a player whose partner raised."""

from concurrent.futures import FIRST_EXCEPTION, Future, wait
from threading import Thread


def in_background(call, *args, **more):
    future = Future()

    def run():
        try:
            future.set_result(call(*args, **more))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def results(futures, seconds=100):
    """Raises as soon as any of them does."""
    done, running = wait(futures, seconds, FIRST_EXCEPTION)
    for future in done:
        future.result()
    assert not running, "gave up waiting"
    return [future.result() for future in futures]
