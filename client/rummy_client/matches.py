"""Quick matches: asking for tables until one starts."""

import time
from typing import Final

from rummy_client import tables
from rummy_client.api import SHORTEST_POLL, Api
from rummy_client.checks import terms
from rummy_client.errors import BadReply, Refused, Unseated
from rummy_client.games import Games
from rummy_client.seat import Seat

_TOO_LATE: Final = ("game_full", "game_not_playing")


def find(api: Api, games: Games, ruleset: str, seats: int | None, timeout: float) -> Seat:
    stop = time.monotonic() + timeout
    body = {"ruleset": ruleset} if seats is None else {"ruleset": ruleset, "seats": seats}
    while True:
        view = tables.read_view(api.post("/v1/matches", body))
        if (kept := games.kept(view.id)) and kept.stage == "over":
            raise BadReply(f"The server offered a game that is over, {view.id}.")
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
