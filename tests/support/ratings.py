"""Rated games, made up or played."""

from collections import Counter

from msgspec.structs import replace

from rummy_events.projections.skill import Placing
from rummy_game.results import Result
from tests.support.api import idle
from tests.support.tables import Table


def ended(ruleset, *seats, **more):
    """A rated table. Each seat is a score, or the fields that it ends with."""
    table = Table(ruleset, len(seats), rated=True).table
    fields = [each if isinstance(each, dict) else {"score": each} for each in seats]
    seats = tuple(replace(seat, **x) for seat, x in zip(table.seats, fields, strict=True))
    return replace(table, seats=seats, status="finished", **more)


def placing_at(table, effect=None):
    return Placing.of(Result.of(table).ruled(effect))


def placed(places, sides=None):
    own_sides = {player: side for side, player in enumerate(places)}
    size = max(2, *Counter((sides or own_sides).values()).values())
    return Placing(places, sides or own_sides, has_partners=bool(sides), side_size=size)


def duel(winner, loser, *, turns=3, **more):
    """A rated game in which `loser`, at seat 1, resigns after having had so many turns."""
    asked = {"seats": 2, "rated": True, "players": [winner.id, loser.id], "turn_seconds": None}
    game = winner.create("basic", **asked | more)
    assert winner.sit(game).ok and loser.sit(game).ok
    for _ in range(2 * turns):
        mover = (winner, loser)[winner.view(game)["turn"]]
        view = mover.command(game, "draw_stock").ok["view"]
        assert mover.post(f"{game}/commands", idle(view)).ok
    assert loser.command(game, "resign").ok
    return game
