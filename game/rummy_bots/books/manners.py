"""How each level weighs things. `hard`'s weights come from `scripts/tune_books.py`."""

from typing import Final

from rummy_bots.books.position import Manner
from rummy_game.moves.drawing import DrawTwo
from rummy_game.rules import Rules

_WITH_PARTNERS: Final = Manner(True, 122, 44, 99, 34, 2.7, 0, 5.7, 6.0, -198)
_ALONE: Final = Manner(True, 89, -39, 51, 32, 2.5, 41, 4.9, 6.8, 96)
_WITH_A_FOOT: Final = Manner(True, 41, 155, 80, 69, 0, 0, 8.0, 5.1, 148)


def steady(rules: Rules) -> Manner:
    """A small pile is worth less beside a draw of two cards."""
    take_worth = 0 if rules.move(DrawTwo) else 44
    return Manner(False, 12, take_worth, 70, 15, 0, 0, 5, 3, -100)


def sharp(rules: Rules) -> Manner:
    return _WITH_A_FOOT if rules.foot else _WITH_PARTNERS if rules.has_partners else _ALONE
