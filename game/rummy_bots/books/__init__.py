"""Games in which sides build books. `medium` and `hard` weigh the same things, but `hard` counts
the cards and plays for the pile."""

from rummy_bots.books import drawing, ending, tabling, throwing
from rummy_bots.books.position import Position, Weights
from rummy_bots.choices import Choice
from rummy_game.commands import Discard, GoDown, LayOff, Meld
from rummy_game.rules import View


def appraise(view: View, weights: Weights) -> list[Choice]:
    """A choice for every legal move, best first."""
    position, legal = Position(view, weights), view.legal()
    choices = []
    for command in legal:
        if isinstance(command, Discard):
            choices.append(throwing.appraise(position, command))
        elif isinstance(command, Meld | LayOff | GoDown):
            choices.append(tabling.appraise(position, command))
        else:
            choices.append(drawing.appraise(position, command))
    return sorted(ending.reconsider(position, choices), key=lambda choice: -choice.value)
