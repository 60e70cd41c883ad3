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
    """What melding a card is worth for being one card nearer to going out."""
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
    """The turns in which `boldness` falls to about a third. With a contract, the cost of a missing
    card."""


STYLES: Final[dict[type, Style]] = {
    EarnAndCollect: Style(2.2, 4.5, 0.085, 0.68, 0.85, 0.63, 0.52, 0.63, 5.3, 0.1),
    TabledLessHeld: Style(2.29, 2.62, 0.24, 1.12, 0.59, 0.56, 1.36, 6.04, 6.38, 0.09),
    Penalties: Style(0.13, 3.06, 0.31, 1.24, 0.43, 0.48, 0.62, 1.44, 3.78, 1.01),
    GinScoring: Style(0.24, 3.88, 1.76, 0.81, 0.18, 0.36, 0.61, 2.53, 2.2, 0, 30, 19.7),
    LowestCollects: Style(0.14, 2.7, 1.02, 0.29, 0.09, 0.71, 1.03, 1.14, 6.34, 0, 55, 29.6),
    MeetContract: Style(0.24, 3.38, 0.15, 0.84, 0.52, 0.4, 1.12, 0.65, 5.12, 1.02, 7.98, 27.7),
}


def style_for(rules: Rules) -> Style:
    """A scoring that has no weights of its own gets those of the one that it is most like."""
    if rules.move(MeetContract):
        return STYLES[MeetContract]
    for kind in type(rules.scoring).__mro__:
        if kind in STYLES:
            return STYLES[kind]
    if rules.knocks:
        return STYLES[LowestCollects]
    return STYLES[Penalties if rules.finish.lowest_wins else TabledLessHeld]
