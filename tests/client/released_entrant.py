"""Release 0.2.0's client enters a tournament, and then takes an order from each line of its input.

`sit` accepts the next invitation in the feed, `deal` also waits for the deal, and `play` finishes.
"""

import sys

import rummy_client
from rummy_bots import medium

server, tournament, invite, code, name = sys.argv[1:]
assert rummy_client.__file__.startswith(code)
client = rummy_client.Client(server, name)
assert list(client.feed(0)) == []
client.api.post(f"/v1/tournaments/{tournament}/entries", {"invite": invite})
invited = (x.game for x in client.feed() if x.type == "invited")
for order in map(str.strip, sys.stdin):
    if order != "play":
        seat = client.join(next(x for x in invited if client.look(x).status == "waiting"))
        assert order == "sit" or seat.wait_for_start()
        print("ready")
    elif (result := seat.play(medium.choose)).table.status == "cancelled":
        print("cancelled")
    else:
        print("stopped" if result.table.stopped_by else result.is_proved and "proved")
