"""Tournaments that the client libraries play."""

from tests.support.servers import eventually

QUICK = {"seats": 2, "options": {"hands": 2}, "break_seconds": 0}
"""Each seat opens a hand, so both get a turn whatever the cards."""


def play_all(entry, bot):
    return [seat.play(bot) for seat in entry.seats()]


def entered(tournament, count):
    """Waits until programs in other threads or processes have entered."""
    eventually(lambda: len(tournament.look().entries) == count)


def game_of(tournament, table=0):
    return tournament.look().rounds[-1].tables[table].game
