"""How the players of a host's series stand."""

import time
from collections import Counter
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from rummy_events.projections.catalogue import Search
from rummy_events.projections.listing import Listing
from rummy_game.events import Stopper
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.wiring import Parts

_PAGE: Final = 200


class StandingsLine(Struct, frozen=True):
    player: str
    name: str | None
    games: int
    wins: int
    """Shared wins count."""
    points: int
    """Their final scores, added up. In some rulesets fewer is better."""


class StoppedGame(Struct, frozen=True):
    game: str
    by: Stopper
    counted: bool
    """Only a rated game that all its people deserted is: they lost it."""


class Standings(Struct, frozen=True):
    players: list[StandingsLine]
    """Most wins first, and then fewest games."""
    stopped: list[StoppedGame]
    """Oldest first."""


def get_standings(parts: Parts, caller: Caller, host: str, series: str) -> Standings:
    games, wins, points = Counter[str](), Counter[str](), Counter[str]()
    stopped = []
    for game in _finished(parts, caller, caller.as_host() if host == "me" else host, series):
        if game.stopped_by and not game.practice:
            stopped.append(StoppedGame(game.id, game.stopped_by, game.has_a_result))
        for number, seat in enumerate(game.seats):
            if seat.player and game.has_a_result:
                games[seat.player] += 1
                wins[seat.player] += number in game.winners
                points[seat.player] += seat.score
    names, order = parts.players.names(games), sorted(games, key=lambda x: (-wins[x], games[x], x))
    lines = [StandingsLine(x, names.get(x), games[x], wins[x], points[x]) for x in order]
    return Standings(lines, stopped)


def _finished(parts: Parts, caller: Caller, host: str, series: str) -> Iterator[Listing]:
    seen_by = None if caller.is_operator else caller.name
    search = Search(seen_by, statuses=["finished"], host=host, series=series)
    for count, game in enumerate(
        parts.ledger.catalogue.find(search, oldest_first=True, page=_PAGE)
    ):
        if count % _PAGE == _PAGE - 1:
            parts.limiter.spend(HISTORY, caller)
            # SQLite never makes a request wait, so nothing else would let others through.
            time.sleep(0.001)
        yield game
