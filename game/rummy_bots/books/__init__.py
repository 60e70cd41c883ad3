"""Games in which sides build books. `medium` and `hard` weigh the same things, but `hard` counts
the cards and plays for the pile."""

from rummy_bots.books import asking, drawing, ending, tabling, throwing
from rummy_bots.books.position import Position, Weights
from rummy_bots.choices import Choice
from rummy_game.commands import Ask, Discard, GoDown, LayOff, Meld
from rummy_game.rules import View


def appraise(view: View, weights: Weights) -> list[Choice]:
    """A choice for every legal move, best first."""
    position, legal = Position(view, weights), view.legal()
    if view.table.now.phase == "ask":
        return asking.answers(position)
    choices = []
    for command in legal:
        if isinstance(command, Discard):
            choices.append(throwing.appraise(position, command))
        elif isinstance(command, Meld | LayOff | GoDown):
            choices.append(tabling.appraise(position, command))
        elif command != Ask():
            choices.append(drawing.appraise(position, command))
    choices = ending.reconsider(position, choices)
    if Ask() in legal:
        choices.append(asking.appraise(position, choices))
    return sorted(choices, key=lambda choice: -choice.value)
