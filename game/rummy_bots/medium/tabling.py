"""Games in which melds go to the table as they come."""

from typing import Final

from rummy_bots.medium.keeping import least_wanted
from rummy_game.cards import Cards, without
from rummy_game.commands import Command, Discard, LayOff, Meld, Play, TakeDiscard
from rummy_game.moves.tabling import plays_with
from rummy_game.views import View

_DEEPEST: Final = 4
# Trying every order of melds takes too long with more cards than this.
_THINKS_THROUGH: Final = 12


def choose(view: View) -> Command:
    legal = view.legal()
    if view.table.now.phase == "draw":
        return _draw(view, legal)
    if tabling := [command for command in legal if isinstance(command, Meld | LayOff)]:
        return max(tabling, key=lambda play: _promise(view, view.cards, play))
    discards = (command.card for command in legal if isinstance(command, Discard))
    return Discard(least_wanted(view, discards, view.cards))


def _draw(view: View, legal: list[Command]) -> Command:
    """Take from the pile only what goes straight to the table, and never from very deep."""
    pile = view.table.discard_pile
    takes = [each for each in legal if isinstance(each, TakeDiscard) and each.count <= _DEEPEST]
    if at_once := [(take, take.play) for take in takes if take.play]:
        return max(
            at_once, key=lambda at: _promise(view, view.cards + pile[-at[0].count :], at[1])
        )[0]
    if takes and any(plays_with(view, pile[-1], {pile[-1], *view.cards})):
        return takes[0]
    return legal[0]


def _promise(view: View, cards: Cards, play: Play) -> tuple[int, int]:
    """How many cards this play and the best melds after it put down, then its own value."""
    after = _most_melded(view, without(cards, play.cards)) if len(cards) <= _THINKS_THROUGH else 0
    return len(play.cards) + after, sum(map(view.rules.scoring.value, play.cards))


def _most_melded(view: View, cards: Cards) -> int:
    melds = view.rules.melding.melds_in(cards) if len(cards) > 2 else ()
    return max((len(meld) + _most_melded(view, without(cards, meld)) for meld in melds), default=0)
