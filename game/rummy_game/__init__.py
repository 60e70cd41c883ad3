"""The rules of Rummy. Pure: no network, store or clock, and random only where a seed is None.

docs/library.md is the manual. What this package exports stays as it is between releases, and so do
these members.

A `Game` has `start`, `sample`, `view`, `legal`, `play`, `to_act`, `table`, `stock` and `is_over`.
Its `events` are those that led to this position.

A `View` has `seat`, `cards`, `legal()`, `table` and `rules`. A card is a text such as `7H`, `TS`,
or `JK` for a joker. Several cards are a tuple.

The `table` is all that is public:

    now.phase       draw, play, offer, buy, ask, turned or forced
    discard_pile    The top card is last
    melds, stock_count, scores, winners
    seats           Each has card_count, picked_up, thrown, red_threes and foot_count
    side_of(seat)   That seat, with any partners
    melds_of(seat)  Their melds

The `rules` are those of the hand in play:

    melding.wilds             The wild cards
    scoring.value(card)       What a card counts
    scoring.best_held(cards)  Where melds stay in the hand: the best ones, and the count of the rest

The `commands` are:

    DrawStock(), TakeDiscard(count, play), Discard(card), Pass(), Buy(offer), Drop()
    Meld(cards), LayOff(meld, cards, end), GoDown(melds), Arrange(melds), Force(card)
    SwapJoker(meld, card), or with cards= and play=
    Knock(card), or Knock() for Big Gin
    Declare(card), Ask(), Answer(allow)

`best_turn(view)` has the `plays` that table the most, and the cards then `left`. A `Refusal` has a
`code` and a `detail`.
"""

from rummy_game import commands
from rummy_game.game import Game, load_export
from rummy_game.narration import narrate
from rummy_game.rules import View
from rummy_game.turns import best_turn, way_out
from rummy_refusals import Refusal

__all__ = ["Game", "Refusal", "View", "best_turn", "commands", "load_export", "narrate", "way_out"]
