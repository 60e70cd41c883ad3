"""How long after its deadline the clock moves, in 100 games at once."""

import time

from rummy_proof.times import epoch_seconds
from tests.benchmarks._tools import Client, ms, percentile
from tests.support.servers import Server


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off") as server:
        client, deadlines = Client(server.port), {}
        for _ in range(100):
            game = client.create(
                "basic", seats=2, bots=["easy"], turn_seconds=3, practice={"dealer": 1}
            )
            deadlines[game] = epoch_seconds(client.post(f"{game}/seats", {})["deadline"])
        time.sleep(5)
        late = [
            epoch_seconds(client.get(f"{game}/events?after=4")["items"][0]["at"]) - deadline
            for game, deadline in deadlines.items()
        ]
    yield "earliest, median, latest", ", ".join(ms(percentile(late, each)) for each in (0, 0.5, 1))
