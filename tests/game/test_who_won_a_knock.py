"""A score sheet names the winner of a knock whom the cards on it show."""

import pytest

from rummy_game.events import Practice
from tests.game.test_score_sheets import sheets_of
from tests.support.tables import Table, cards, draw_stock, knock

TIE = ", as a tie goes to the knocker or the next in turn"


@pytest.mark.parametrize(
    ("deadwood", "winner", "why"),
    [
        ("7C 8D 9H", 0, ""),
        ("9C 8D 7H", 2, ""),
        ("7C 7D 7H", 0, TIE),
        ("9C 7D 7H", 1, TIE),
    ],
)
def test_the_lowest_count_is_named(deadwood, winner, why):
    hands = [cards(f"A{x} 2{x} 3{x} J{x} Q{x} K{x} {rank}{x}") for rank, x in cards(deadwood)]
    deck = (*(card for each in zip(*hands, strict=True) for card in each), "5S", "KS")
    game = Table("knock", 3, options={"hands": 1}, practice=Practice(dealer=2, decks=(deck,)))
    [(_, sheet)] = sheets_of(game.play(draw_stock()).play(knock("KS")))
    assert sheet.ending == f"Seat 0 knocked. Seat {winner} has the lowest count{why}."
