"""A whole game: the table, and the cards that lie face down on it."""

from msgspec import Struct

from rummy_game.cards import Cards
from rummy_game.shuffle import Secret
from rummy_game.table import Table


class Hidden(Struct, frozen=True, gc=False):
    secret: Secret
    invite: str
    hands: tuple[Cards, ...]
    stock: Cards = ()
    """Top card first."""


class State(Struct, frozen=True, gc=False):
    table: Table
    hidden: Hidden
