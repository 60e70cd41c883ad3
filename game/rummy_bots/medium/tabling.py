"""Games in which melds go to the table as they come."""

from functools import lru_cache
from typing import Final

from rummy_bots.drawing import Draws, draws
from rummy_bots.medium.keeping import least_wanted
from rummy_game.cards import Cards, without
from rummy_game.commands import Command, Discard, LayOff, Meld, Play
from rummy_game.moves.drawing import plays_on_taking
from rummy_game.rules import View
from rummy_game.rules.melding import Melding

_DEEPEST: Final = 4
# Trying every order of melds takes too long with more cards than this.
_THINKS_THROUGH: Final = 12


def choose(view: View) -> Command:
    legal = view.legal()
    if view.table.now.phase != "play":
        return _draw(view, draws(legal))
    if tabling := [command for command in legal if isinstance(command, Meld | LayOff)]:
        return max(tabling, key=lambda play: _promise(view, view.cards, play))
    discards = (command.card for command in legal if isinstance(command, Discard))
    return Discard(least_wanted(view, discards, view.cards))


def _draw(view: View, choice: Draws) -> Command:
    """Take from the pile only what goes straight to the table, and never from very deep."""
    pile = view.table.discard_pile
    takes = [each for each in choice.takes if each.count <= _DEEPEST]
    if at_once := [(take, take.play) for take in takes if take.play]:
        return max(
            at_once, key=lambda at: _promise(view, view.cards + pile[-at[0].count :], at[1])
        )[0]
    # A buy brings a second card to get rid of, so only a new meld is worth one.
    uses = (play for play in plays_on_taking(view) if not choice.buy or isinstance(play, Meld))
    return choice.choose(wants_the_top=any(uses))


def _promise(view: View, cards: Cards, play: Play) -> tuple[int, int]:
    """How many cards this play and the best melds after it put down, then its own value."""
    after = 0
    if len(cards) <= _THINKS_THROUGH:
        after = _most_melded(view.rules.melding, without(cards, play.cards))
    return len(play.cards) + after, sum(map(view.rules.scoring.value, play.cards))


@lru_cache(maxsize=4096)
def _most_melded(melding: Melding, cards: Cards) -> int:
    melds = melding.melds_in(cards) if len(cards) > 2 else ()
    counts = (len(meld) + _most_melded(melding, without(cards, meld)) for meld in melds)
    return max(counts, default=0)
