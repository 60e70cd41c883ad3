"""From a discard until three medium bots have played and a long poll hands the turn back."""

from tests.benchmarks._tools import Client, ms, percentile, timed
from tests.support.api import eager
from tests.support.servers import Server


def round_the_table(client, game, command):
    view = client.post(f"{game}/commands", command)["view"]
    while not view["you"]["legal"]:
        view = client.get(f"{game}?after={view['seq']}&wait=30")
    return view


def run(folder):
    with Server(folder) as server:
        client, seconds = Client(server.port), []
        game = client.create(
            bots=["medium"] * 3, options={"target": 99_999}, practice={"dealer": 3}
        )
        view = client.post(f"{game}/seats", {})
        while len(seconds) < 300:
            command = eager(view)
            took, view = timed(round_the_table, client, game, command)
            seconds += [took] * (command["type"] == "discard")
    yield "median, p99", ", ".join(ms(percentile(seconds, each)) for each in (0.5, 0.99))
