"""Games in which melds go to the table as they come."""

from typing import Final

from rummy_bots.drawing import Draws, draws
from rummy_bots.medium.keeping import least_wanted
from rummy_game.commands import Command, Discard, Meld, TakeDiscard, cards_in
from rummy_game.moves.discarding import throwable
from rummy_game.moves.drawing import plays_on_taking
from rummy_game.rules import View
from rummy_game.turns import after, best_turn

_DEEPEST: Final = 4


def choose(view: View) -> Command:
    """Draw or discard. The caller has already found nothing to table."""
    if view.table.now.phase != "play":
        return _draw(view, draws(view.legal()))
    return Discard(least_wanted(view, throwable(view), view.cards))


def _draw(view: View, choice: Draws) -> Command:
    """Take from the pile only what goes straight to the table, and never from very deep."""
    if at_once := [each for each in choice.takes if each.play and each.count <= _DEEPEST]:
        return max(at_once, key=lambda take: _promise(view, take))
    # A buy brings a second card to get rid of, so only a new meld is worth one.
    uses = (play for play in plays_on_taking(view) if not choice.buy or isinstance(play, Meld))
    return choice.choose(wants_the_top=any(uses))


def _promise(view: View, take: TakeDiscard) -> tuple[int, int]:
    """How many cards the turn then puts down, and the value of the first play."""
    tabled = len(view.cards) + take.count - len(best_turn(after(view, take)).left)
    return tabled, sum(map(view.rules.scoring.value, cards_in(take.play) if take.play else ()))
