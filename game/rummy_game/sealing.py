"""Sealed entropy: a signed seat reveals its share of the shuffle only once all else is fixed.

So nobody, not even the operator, can choose a secret or a share while knowing the deals it gives.
"""

import re
from hashlib import sha256
from typing import Final, NamedTuple

from rummy_game.events import EntropyRevealed, GameCreated
from rummy_game.table import Table
from rummy_refusals import Refusal, invalid

HEX_32_BYTES: Final = re.compile(r"[0-9a-f]{64}\Z")

_SHORTEST_WAIT: Final = 30
_WAIT_WITH_NO_CLOCK: Final = 24 * 60 * 60


class Sealed(NamedTuple):
    """What a signed seat brings in place of entropy."""

    key: str
    seal: str


def seal_of(game: str, key: str, entropy: str) -> str:
    return sha256(f"rummy-seal/1:{game}:{key}:{entropy}".encode()).hexdigest()


def reveal_seconds(setup: GameCreated) -> int:
    """How long the signed seats have to reveal, counted from when the table fills."""
    if setup.visibility == "public":
        return _SHORTEST_WAIT
    return max(setup.turn_seconds or _WAIT_WITH_NO_CLOCK, _SHORTEST_WAIT)


def reveal(table: Table, seat: int, entropy: str) -> EntropyRevealed:
    own = table.seats[seat]
    if table.is_over:
        raise Refusal("game_not_playing", f"This game is {table.status}.")
    if not table.is_full:
        raise Refusal("wrong_phase", "Reveal only once every seat is taken.")
    if seat not in table.to_reveal:
        cause = "has revealed already" if own.seal else "has no seal"
        raise Refusal("wrong_phase", f"Seat {seat} {cause}.")
    if not HEX_32_BYTES.match(entropy):
        raise invalid("entropy", "Must be 64 lower-case hex digits.")
    if seal_of(table.id, own.key, entropy) != own.seal:
        raise invalid("entropy", f"It does not match the seal of seat {seat}.")
    return EntropyRevealed(seat, entropy)
