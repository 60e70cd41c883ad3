"""What `hard` cares about under each kind of scoring. `scripts/tune.py` found these weights."""

from typing import Final

from msgspec import Struct

from rummy_game.moves.going_down import MeetContract
from rummy_game.rules import Rules
from rummy_game.rules.scoring import EarnAndCollect, Penalties, TabledLessHeld
from rummy_game.rules.showdown import GinScoring, LowestCollects


class Style(Struct, frozen=True):
    per_point: float
    """What melding a card is worth for each point of its value."""
    per_card: float
    """And for being one card nearer to going out."""
    holding: float
    """What each point in an unmelded card costs."""
    haste: float
    """How much more it costs when the hand is about to end."""
    turns: float
    """Turns that a hand has left, for each card of the shortest other hand."""
    thrown_high: float
    """How much likelier a high card is to be thrown our way."""
    lone: float
    """The weight of melds that need two more cards."""
    feeding: float
    """The weight of the next player's chance to use a discard."""
    fresh: float
    """What a blind draw is worth."""
    secrecy: float
    """What it costs to open a meld to lay-offs, for each card that could be laid off."""
    boldness: float = 0
    """The deadwood to knock on in the first turn; or with a contract, the appetite for buying."""
    patience: float = 0
    """The turns in which that falls to a third; or with a contract, the cost of a missing card."""


STYLES: Final[dict[type, Style]] = {
    EarnAndCollect: Style(1.5, 3, 0.1, 0.5, 0.8, 0.5, 1, 2, 3, 0.1),
    TabledLessHeld: Style(1.5, 2, 0.3, 1, 0.8, 0.5, 1, 3, 4, 0.1),
    Penalties: Style(0.2, 8, 0.3, 1, 0.8, 0.5, 1, 2, 2, 1),
    GinScoring: Style(0.2, 6, 0.8, 0.5, 0.4, 0.5, 1, 2, 3, 0, 30, 10),
    LowestCollects: Style(0.2, 3, 1, 0.5, 0.3, 0.5, 1, 2, 4, 0, 30, 8),
    MeetContract: Style(0.2, 8, 0.15, 1, 0.8, 0.5, 1, 1, 3, 2, 4, 20),
}


def style_for(rules: Rules) -> Style:
    return STYLES[MeetContract if rules.move(MeetContract) else type(rules.scoring)]
