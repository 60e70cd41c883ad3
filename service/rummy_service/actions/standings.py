"""The standings of the players in a host's series."""

import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from msgspec import UNSET, Struct

from rummy_events.projections.listing import Listing
from rummy_events.projections.totals import Total
from rummy_game.events import Stopper
from rummy_game.results import Effect
from rummy_game.rulesets import RULESETS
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
    """True for a rated game that all its people deserted, which counts as a loss for them, and for
    one that a ruling has made a forfeit."""


class RuledGame(Struct, frozen=True):
    game: str
    effect: Effect
    """The latest."""
    player: str | None
    """Whose seat a forfeit names. Null for a bot's seat, and for the other effects."""


class Standings(Struct, frozen=True):
    complete: bool
    """False if `players` leaves out private games that you may not see. It is then not the table of
    the series. Ask the host for a share."""
    lowest_wins: bool | None
    """Whether fewer points are better. Null if the rulesets of the games that are counted differ in
    that, or there is no such game."""
    players: list[StandingsLine]
    """Most wins first, then best points, and then fewest games. Points are passed over while
    `lowest_wins` is null."""
    stopped: list[StoppedGame]
    """Oldest first. Only games that you may see, even with a share."""
    ruled: list[RuledGame]
    """The games that the operator has ruled on, oldest first. Only those that you may see."""


def get_standings(services: Services, caller: Caller, host: str, series: str) -> Standings:
    host = caller.as_host() if host == "me" else host
    game_index, seen_by = services.game_index, None if caller.is_operator else caller.name
    is_shared = caller.share and services.series_shares.opens(host, series, caller.share)
    totals = game_index.standings(host, series, None if is_shared else seen_by)
    lowest_wins = _lowest_wins(totals.rulesets)
    stopped = _paid_for(services, caller, game_index.stopped(host, series, seen_by, _PAGE))
    ruled = _paid_for(services, caller, game_index.ruled(host, series, seen_by, _PAGE))
    return Standings(
        totals.is_complete,
        lowest_wins,
        _lines(services, caller, totals.players, lowest_wins),
        [StoppedGame(x.id, x.stopped_by, x.has_a_result) for x in stopped if x.stopped_by],
        [_ruled_game(x, x.ruled.effect) for x in ruled if x.ruled],
    )


def _lowest_wins(ruleset_ids: Iterable[str]) -> bool | None:
    directions: set[bool] = set()
    for ruleset in map(RULESETS.get, ruleset_ids):
        # A newer release may have counted a game of a ruleset that this one lacks.
        if ruleset is None:
            return None
        rules = ruleset.rules(ruleset.settle_seats(None), ruleset.settle_options({}))
        directions.add(rules.finish.lowest_wins)
    return directions.pop() if len(directions) == 1 else None


def _lines(
    services: Services, caller: Caller, totals: Mapping[str, Total], lowest_wins: bool | None
) -> list[StandingsLine]:
    sign = {True: 1, False: -1, None: 0}[lowest_wins]
    order = sorted(
        totals, key=lambda x: (-totals[x].won, sign * totals[x].points, totals[x].played, x)
    )
    lines = []
    for first in range(0, len(order), _PAGE):
        names = services.players.names(players := order[first : first + _PAGE])
        for player in players:
            played, won, _, points = totals[player]
            lines.append(StandingsLine(player, names.get(player), played, won, points))
        if len(players) == _PAGE:
            _pay_for_a_page(services, caller)
    return lines


def _ruled_game(game: Listing, effect: Effect) -> RuledGame:
    player = None if effect.seat is UNSET else game.seats[effect.seat].player
    return RuledGame(game.id, effect, player)


def _paid_for(services: Services, caller: Caller, games: Iterable[Listing]) -> Iterator[Listing]:
    for count, game in enumerate(games, 1):
        yield game
        if count % _PAGE == 0:
            _pay_for_a_page(services, caller)


def _pay_for_a_page(services: Services, caller: Caller) -> None:
    services.limiter.spend(HISTORY, caller)
    # Yield to other requests. A SQLite query never waits on a socket, so it does not yield.
    time.sleep(0.001)
