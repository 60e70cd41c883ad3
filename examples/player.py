"""A player whose every hand is checked: python examples/player.py [SERVER]

Stop it and start it again in the same folder, and it goes on with the same game.
"""

import sys

from rummy_bots import hard
from rummy_client import Client

client = Client(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000", "Python")
seats = client.resume() or [client.create("straight", bots=["easy"] * 3, options={"target": 100})]
for seat in seats:
    # Any function from a view to a command can take the place of `hard.choose`.
    result = seat.play(hard.choose, on_event=lambda seen: print(seen.seq, seen.text))
    print("Scores:", result.table.scores, "Winners:", result.table.winners)
    print("Proved:", result.is_proved, "Evidence:", seat.folder)
