"""Quick matches: asking for tables until one starts."""

import time
from typing import Final

from rummy_client import tables
from rummy_client.api import SHORTEST_POLL
from rummy_client.checks import terms
from rummy_client.errors import BadReply, OtherDeviceNeeded, Refused, TablesCancelled, Unseated
from rummy_client.games import Games
from rummy_client.player import Player
from rummy_client.seat import Seat

_TOO_LATE: Final = ("game_full", "game_not_playing")
_MOST_CANCELLED: Final = 3


def find(player: Player, games: Games, ruleset: str, seats: int | None, timeout: float) -> Seat:
    stop = time.monotonic() + timeout
    body = {"ruleset": ruleset} if seats is None else {"ruleset": ruleset, "seats": seats}
    while True:
        if len(cancelled := player.reveals.cancelled()) >= _MOST_CANCELLED:
            raise TablesCancelled(cancelled)
        view = tables.read_view(player.api.post("/v1/matches", body))
        if (kept := games.kept(view.id)) and kept.stage == "over":
            raise BadReply(f"The server offered a game that is over, {view.id}.")
        if games.was_taken_elsewhere(view):
            # Going on would let this device sit again by itself, if that table came to nothing.
            raise OtherDeviceNeeded(
                f"Another device is waiting for this match, at table {view.id}. Open that device, "
                "or leave the table."
            )
        try:
            seat = games.sit_or_open(view, terms.of_a_match(ruleset, seats, view))
            if _stays(seat, stop - time.monotonic()):
                return seat
        except Unseated:
            pass
        except Refused as refused:
            if refused.code not in _TOO_LATE:
                raise
        time.sleep(SHORTEST_POLL)


def _stays(seat: Seat, timeout: float) -> bool:
    try:
        seat.wait_for_start(timeout)
        if seat.view.table.status != "cancelled":
            return True
        seat.result()
    except BaseException:
        seat.close()
        raise
    return False
