"""The kinds of notice that a server sends and a client reads."""

from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "invited",
    "reveal_due",
    "your_turn",
    "away",
    "game_ended",
    "dispute_ruled",
    "game_ruled",
    "tournament_ended",
    "round_ended",
    "dispute_opened",
]
