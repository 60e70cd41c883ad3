"""What a seat may ask to do. Each serializes to the body that the API takes."""

from typing import TypeAlias

from msgspec import Struct

from rummy_game.cards import Card, Cards
from rummy_game.events import End


class _Command(Struct, frozen=True, omit_defaults=True):
    pass


class DrawStock(_Command, frozen=True, tag="draw_stock"):
    pass


class Meld(_Command, frozen=True, tag="meld"):
    cards: Cards


class LayOff(_Command, frozen=True, tag="lay_off"):
    meld: int
    cards: Cards
    end: End | None = None


Play: TypeAlias = Meld | LayOff


class TakeDiscard(_Command, frozen=True, tag="take_discard"):
    count: int = 1
    play: Play | None = None


class Discard(_Command, frozen=True, tag="discard"):
    card: Card


class Knock(_Command, frozen=True, tag="knock"):
    card: Card
    melds: tuple[Cards, ...] | None = None


class GoDown(_Command, frozen=True, tag="go_down"):
    melds: tuple[Cards, ...]


class SwapJoker(_Command, frozen=True, tag="swap_joker"):
    meld: int
    card: Card


class Pass(_Command, frozen=True, tag="pass"):
    pass


class Buy(_Command, frozen=True, tag="buy"):
    pass


class Resign(_Command, frozen=True, tag="resign"):
    pass


Command: TypeAlias = (
    DrawStock | TakeDiscard | Play | Discard | Knock | GoDown | SwapJoker | Pass | Buy | Resign
)


def name_of(command: Command) -> str:
    return str(command.__struct_config__.tag)
