"""A whole game: the table, and the cards that lie face down on it."""

from typing import NamedTuple

from msgspec import Struct

from rummy_game.cards import Cards
from rummy_game.events import Fact
from rummy_game.shuffle import Secret
from rummy_game.table import Table


class Hidden(Struct, frozen=True, gc=False):
    secret: Secret
    invite: str
    hands: tuple[Cards, ...]
    stock: Cards = ()
    """Top card first."""
    feet: tuple[Cards, ...] = ()
    """By seat, in rulesets that have them."""


class State(Struct, frozen=True, gc=False):
    table: Table
    hidden: Hidden


class Outcome(NamedTuple):
    """All that one request causes, and the state that it leaves."""

    facts: list[Fact]
    state: State
