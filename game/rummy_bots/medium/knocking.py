"""Games in which melds stay in the hand until somebody knocks."""

from typing import Final

from rummy_bots.drawing import draws
from rummy_bots.medium.keeping import least_wanted
from rummy_game.commands import Command, Discard, Knock
from rummy_game.rules import View
from rummy_game.rules.deadwood import BIT, after_throwing, cards_of, mask_of, melded_in

_KNOCKS_ON: Final = 22
# With more of the hand loose than this, pairs and neighbours are worth keeping.
_STILL_BUILDING: Final = 4


def choose(view: View) -> Command:
    legal, hand = view.legal(), mask_of(view.cards)
    if view.table.now.phase != "play":
        top = BIT[view.table.discard_pile[-1]]
        is_melded = bool(melded_in(hand | top) & top)
        # A buy brings a second card, which would most likely be deadwood.
        return draws(legal).choose(wants_the_top=is_melded and view.table.now.phase != "buy")
    left = after_throwing(hand, _KNOCKS_ON)
    thrown = [each.card for each in legal if isinstance(each, Knock) and each.card]
    if low := [card for card in thrown if BIT[card] in left]:
        return Knock(min(low, key=lambda card: left[BIT[card]]))
    loose = cards_of(hand & ~melded_in(hand))
    discards = [command.card for command in legal if isinstance(command, Discard)]
    choices = [card for card in discards if card in loose] or discards
    return Discard(least_wanted(view, choices, loose if len(loose) > _STILL_BUILDING else ()))
