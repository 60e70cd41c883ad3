"""How each level weighs things. `hard`'s weights come from `scripts/tune_books.py`."""

from typing import Final

from rummy_bots.books.position import Weights
from rummy_game.moves.drawing import DrawTwo
from rummy_game.rules import Rules

_WITH_PARTNERS: Final = Weights(
    counts_cards=True,
    pile_worth=122,
    take_worth=44,
    wild_worth=99,
    mate_worth=34,
    pair_worth=2.7,
    three_worth=0,
    long_meld=5.7,
    spare_wilds=6.0,
    lead=-198,
)
_ALONE: Final = Weights(
    counts_cards=True,
    pile_worth=89,
    take_worth=-39,
    wild_worth=51,
    mate_worth=32,
    pair_worth=2.5,
    three_worth=41,
    long_meld=4.9,
    spare_wilds=6.8,
    lead=96,
)
_WITH_A_FOOT: Final = Weights(
    counts_cards=True,
    pile_worth=41,
    take_worth=155,
    wild_worth=80,
    mate_worth=69,
    pair_worth=0,
    three_worth=0,
    long_meld=8.0,
    spare_wilds=5.1,
    lead=148,
)


def medium_weights(rules: Rules) -> Weights:
    """`medium`'s weights. A small pile is worth less where a draw from the stock gives two
    cards."""
    take_worth = 0 if rules.move(DrawTwo) else 44
    return Weights(
        counts_cards=False,
        pile_worth=12,
        take_worth=take_worth,
        wild_worth=70,
        mate_worth=15,
        pair_worth=0,
        three_worth=0,
        long_meld=5,
        spare_wilds=3,
        lead=-100,
    )


def hard_weights(rules: Rules) -> Weights:
    return _WITH_A_FOOT if rules.foot else _WITH_PARTNERS if rules.has_partners else _ALONE
