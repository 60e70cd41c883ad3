import pytest

from rummy_game.cards import PACK, face_value, read_card


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("7h", "7H"),
        ("10H", "TH"),
        ("10 ♠", "TS"),
        ("7♥", "7H"),
        ("7♥\ufe0f", "7H"),
        ("q♢", "QD"),
        (" a\u00a0c\t", "AC"),
        ("７Ｈ", "7H"),
        ("jk", "JK"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, card):
    assert read_card(typed) == card


@pytest.mark.parametrize("typed", ["", "7", "1H", "11H", "7X", "H7", "7H8H", "010H"])
def test_anything_else_is_no_card(typed):
    with pytest.raises(ValueError, match="is not a card"):
        read_card(typed)


def test_notation_round_trips():
    assert tuple(map(read_card, PACK)) == PACK


def test_values():
    assert [face_value(card) for card in PACK[:13]] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
