"""The standings of the players in a host's series."""

import time
from typing import Final

from msgspec import Struct

from rummy_game.events import Stopper
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.wiring import Services

_PAGE: Final = 200


class StandingsLine(Struct, frozen=True):
    player: str
    name: str | None
    games: int
    wins: int
    """Shared wins count."""
    points: int
    """The sum of the player's final scores. In some rulesets a lower sum is better."""


class StoppedGame(Struct, frozen=True):
    game: str
    by: Stopper
    counted: bool
    """True only for a rated game that all its people deserted. It counts as a loss for them."""


class Standings(Struct, frozen=True):
    players: list[StandingsLine]
    """Most wins first, and then fewest games."""
    stopped: list[StoppedGame]
    """Oldest first."""


def get_standings(services: Services, caller: Caller, host: str, series: str) -> Standings:
    host = caller.as_host() if host == "me" else host
    game_index, seen_by = services.game_index, None if caller.is_operator else caller.name
    totals = game_index.standings(host, series, seen_by)
    order = sorted(totals, key=lambda x: (-totals[x].won, totals[x].played, x))
    lines = []
    for first in range(0, len(order), _PAGE):
        names = services.players.names(players := order[first : first + _PAGE])
        for player in players:
            played, won, _, points = totals[player]
            lines.append(StandingsLine(player, names.get(player), played, won, points))
        if len(players) == _PAGE:
            _pay_for_a_page(services, caller)
    stopped = []
    for game in game_index.stopped(host, series, seen_by, _PAGE):
        assert game.stopped_by
        stopped.append(StoppedGame(game.id, game.stopped_by, game.has_a_result))
        if len(stopped) % _PAGE == 0:
            _pay_for_a_page(services, caller)
    return Standings(lines, stopped)


def _pay_for_a_page(services: Services, caller: Caller) -> None:
    services.limiter.spend(HISTORY, caller)
    # Yield to other requests. A SQLite query never waits on a socket, so it does not yield.
    time.sleep(0.001)
