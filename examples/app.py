"""An app that plays for its users from its feed alone: APP_TOKEN=… python examples/app.py [SERVER]

The operator makes the token, with `POST /v1/apps`. One thread serves any number of games.
With APP_SECRET set, to 32 random characters or more, the app stores no key.
"""

import os
import sys

from rummy_bots import medium
from rummy_client import App

server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
app = App(server, os.environ["APP_TOKEN"], "rummy-app", secret=os.environ.get("APP_SECRET"))
ada, bob = app.player("user-1", "Ada"), app.player("user-2", "Bob")
tables = [
    app.host("basic", [ada, bob], options={"hands": 1}),
    app.host("basic", [bob], bots=["easy"], options={"hands": 1}),
]
playing = {(seat.reserved_for, x.id) for x in tables for seat in x.seats if not seat.bot}

for notice in app.feed():
    user, seat = app.user_of(notice), app.seat_of(notice)
    if user is None:
        print(f"For the app itself: {notice.type} in game {notice.game}")
    elif seat is None:
        print(f"Tell {user}: {notice.type} in game {notice.game}")
    elif notice.type == "game_ended":
        seat.catch_up()
        result = seat.result()
        print(f"Tell {user}: you {'won' if result.has_won else 'lost'}. Proved: {result.is_proved}")
        playing.discard((notice.player, notice.game))
    else:
        # To leave the moves to the user, show them `seat.catch_up()`, and `seat.send` their answer.
        seat.play_turn(medium.choose)
    if not playing:
        break
