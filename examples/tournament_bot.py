"""A bot that plays a whole tournament: python examples/tournament_bot.py LINK [NAME]

LINK is the tournament's invite link. Stop the bot and start it again in the same folder, and it
goes on.
"""

import sys

from rummy_bots import hard
from rummy_client import Client

link, name = sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "Python"
entry = Client(link.partition("/#")[0], name).enter(link)
for seat in entry.seats():
    # Any function from a view to a command can take the place of `hard.choose`.
    result = seat.play(hard.choose)
    print(seat.game_id, result.table.status, "Won:", result.has_won, "Proved:", result.is_proved)
for each in entry.standings():
    print(each.rank, *each.names, each.points)
