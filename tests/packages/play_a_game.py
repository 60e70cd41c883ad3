"""Plays a public game at a server, and prints what `rummy verify` needs, as JSON."""

import json
import sys

from rummy_bots import medium
from rummy_client import Client, GameInUse

client = Client(sys.argv[1], "Con.Man", patience=60)
seat = client.create("basic", seats=2, bots=["easy"], options={"hands": 1}, visibility="public")
try:
    client.open(seat.game_id)
    sys.exit("The game was not locked.")
except GameInUse:
    seat.close()
(seat,) = Client(sys.argv[1], "Con.Man").resume()
result = seat.play(medium.choose)
told = {
    "is_proved": result.is_proved,
    "id": seat.game_id,
    "game": str(result.events_file),
    "receipts": str(result.receipts_file),
    "key": client.server_keys[0],
}
print(json.dumps(told))
