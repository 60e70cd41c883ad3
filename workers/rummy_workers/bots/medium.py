"""A steady player, who follows the usual advice and looks no further.

Meld early. Shed unused court cards. Watch what others take and don't feed them.
In a close call, keep cards that can grow into runs.
"""

from typing import Final

from rummy_game.cards import Card, Cards, face_value, rank, suit, without
from rummy_game.commands import Command, Discard, DrawStock, LayOff, Meld, Play, TakeDiscard
from rummy_game.moves.drawing import after_taking
from rummy_game.moves.tabling import plays
from rummy_game.views import View

# What a companion adds to a card's worth, in points of face value. A neighbour outweighs
# a pair, since a run can go on growing at both ends.
_NEIGHBOUR: Final = 13
_PAIR: Final = 12
_ONE_APART: Final = 7
_FEEDS: Final = 6


def choose(view: View) -> Command:
    legal = view.legal()
    if view.table.now.phase == "draw":
        return _draw(view, legal)
    if tabling := [command for command in legal if isinstance(command, Meld | LayOff)]:
        return max(tabling, key=lambda play: _promise(view, view.cards, play))
    discards = [command for command in legal if isinstance(command, Discard)]
    return min(discards, key=lambda discard: _worth(view, discard.card))


def _draw(view: View, legal: list[Command]) -> Command:
    """Take the top discard only if it goes straight to the table."""
    takes = [command for command in legal if isinstance(command, TakeDiscard)]
    with_top = after_taking(view, 1)
    if at_once := [take.play for take in takes if take.play]:
        return TakeDiscard(play=max(at_once, key=lambda play: _promise(view, with_top.cards, play)))
    top = view.table.discard_pile[-1]
    if takes and any(top in play.cards for play in plays(with_top)):
        return takes[0]
    return DrawStock()


def _promise(view: View, cards: Cards, play: Play) -> tuple[int, int]:
    """How many cards this play and the best melds after it put down, then its own value."""
    return (
        len(play.cards) + _most_melded(view, without(cards, play.cards)),
        sum(map(face_value, play.cards)),
    )


def _most_melded(view: View, cards: Cards) -> int:
    melds = view.rules.melding.melds_in(cards)
    return max((len(meld) + _most_melded(view, without(cards, meld)) for meld in melds), default=0)


def _worth(view: View, card: Card) -> int:
    """How much it would hurt to throw `card`."""
    kept = sum(_kinship(card, other) for other in without(view.cards, (card,)))
    feeds = any(
        _kinship(card, taken) >= _PAIR
        for number, seat in enumerate(view.table.seats)
        if number != view.seat
        for taken in seat.picked_up
    )
    return kept + _FEEDS * feeds - face_value(card)


def _kinship(card: Card, other: Card) -> int:
    apart = abs(rank(card) - rank(other))
    if suit(card) != suit(other):
        return 0 if apart else _PAIR
    return {1: _NEIGHBOUR, 2: _ONE_APART}.get(apart, 0)
