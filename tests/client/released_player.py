"""Release 0.2.0's client plays a few moves of a game for each line of its input.

A line is `{"create": request}` or `{"join": id, "invite": code}`. A host that has sat down prints
how to join it. The last line for a game is `proved`, `unproved`, `too_new` or an accusation.
"""

import json
import sys
from itertools import count

import rummy_client
from rummy_bots import medium
from rummy_game.commands import Resign

server, code = sys.argv[1:]
assert rummy_client.__file__.startswith(code)
client = rummy_client.Client(server, "Python")


def play(seat):
    moves = count()
    result = seat.play(lambda view: medium.choose(view) if next(moves) < 4 else Resign())
    return "proved" if result.is_proved else "unproved"


for plan in map(json.loads, sys.stdin):
    try:
        if "create" in plan:
            seat = client.create(**plan["create"])
            print(json.dumps({"join": seat.game_id, "invite": seat.invite}), flush=True)
        else:
            seat = client.join(plan["join"], plan["invite"])
        outcome = play(seat)
    except (rummy_client.TooNew, rummy_client.CheckFailed) as error:
        outcome = "too_new" if isinstance(error, rummy_client.TooNew) else repr(error)
    print(json.dumps(outcome), flush=True)
