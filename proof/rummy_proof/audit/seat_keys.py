"""Who sat in a game, and under which key. Only a reader who knows a player's key can judge it."""

from msgspec import Struct

from rummy_game.events import SeatFreed, SeatLeft, SeatTaken
from rummy_proof.chain.export import Export


class SeatKey(Struct, frozen=True):
    seat: int
    player: str
    key: str | None
    """None for a plain seat."""


def seat_keys(export: Export) -> list[SeatKey]:
    """The people at the table, leaving out any who gave up their seat before it was full.

    It asks no rule, so it also reads a faulty record.
    """
    seated: list[SeatKey] = []
    for record in export.records:
        match record.event:
            case SeatTaken(seat=seat, player=str(player), key=key):
                seated.append(SeatKey(seat, player, key or None))
            case SeatLeft(seat=seat) | SeatFreed(seat=seat):
                seated = [each for each in seated if each.seat != seat]
    return sorted(seated, key=lambda each: each.seat)
