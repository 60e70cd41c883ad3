"""A command over HTTP in a young game and an old one, in turns so that they share the noise."""

from statistics import median

from tests.benchmarks._tools import four_people, ms, timed
from tests.support.api import eager
from tests.support.servers import Server


def commands(port):
    """Plays one endless game, yielding the time of each command."""
    game, people = four_people(port, options={"target": 100_000}, turn_seconds=None)
    view = people[0].get(game)
    while True:
        mover = people[view["turn"]]
        seconds, answer = timed(mover.post, f"{game}/commands", eager(mover.get(game)))
        view = answer["view"]
        yield seconds


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off", WEB_CONCURRENCY="1") as server:
        young, old = commands(server.port), commands(server.port)
        for _ in range(5000):
            next(old)
        early, late = zip(*((next(young), next(old)) for _ in range(500)), strict=True)
    yield "median of commands 1 to 500", ms(median(early))
    yield "median of commands 5,001 to 5,500", ms(median(late))
