"""Short games that between them hold every event of Conquian and of the later house rules."""

from rummy_game.events import Practice
from tests.support.canasta_positions import stacked_books
from tests.support.conquian_positions import stacked_conquian
from tests.support.tables import (
    answer,
    arrange,
    ask,
    cards,
    discard,
    draw_stock,
    drop,
    force,
    go_down,
    knock,
    pass_,
)


def _dealt(*hands, then):
    deck = [card for each in zip(*map(cards, hands), strict=True) for card in each]
    return {"dealer": len(hands) - 1, "decks": [[*deck, *cards(then)]]}


def as_practice(deal):
    return Practice(dealer=deal["dealer"], decks=tuple(map(tuple, deal["decks"])))


FORCING = stacked_conquian(
    "2S 3S 4S 4D 5D 6D 7D KC KD AH", "QC QD QH 7S 2C 4C 6C 3H 5H JD", then="5S 6S QS AS"
)
FORCING_MOVES = (
    *(draw_stock(), arrange("2S 3S 4S 5S", "4D 5D 6D 7D"), discard("AH")),
    *(draw_stock(), force("6S")),
    *(arrange("2S 3S 4S 5S 6S", "4D 5D 6D 7D"), discard("KC")),
    *(draw_stock(), arrange("QC QD QH QS"), force("7S")),
    *(arrange("2S 3S 4S 5S 6S 7S", "4D 5D 6D 7D"), discard("KD")),
    *(draw_stock(), pass_(), arrange("AS 2S 3S 4S 5S 6S 7S", "4D 5D 6D 7D")),
)

ASKING = stacked_books("canasta", "AC AC AD AD AH AH AS KC KD KH KS", "", "", "", then="4C KS")
ASKING_MOVES = (
    *(draw_stock(), ask(), answer(allow=True)),
    go_down("AC AC AD AD AH AH AS", "KC KD KH KS KS"),
)

BIG_GIN = _dealt("2C 3C 4C 5C 5H 6H 7H 9S 9D 9H", "AS AD 3D 4S 6S 8H TC JD QH KS", then="KD 9C")
BIG_GIN_MOVES = (pass_(), pass_(), draw_stock(), knock(None))

GAMES = {
    "forcing": ("conquian", 2, {"target": 1}, FORCING, FORCING_MOVES),
    "asking": ("canasta", 4, {"hands": 1, "ask_partner": True}, ASKING, ASKING_MOVES),
    "big gin": ("gin", 2, {"hands": 1, "big_gin_bonus": 31}, BIG_GIN, BIG_GIN_MOVES),
    # Seat 1 drops in both hands, and so reaches 40.
    "rejoining": (
        "indian",
        3,
        {"rejoins": 1, "target": 40, "hands": 2},
        {"dealer": 2, "decks": []},
        (drop(),) * 4,
    ),
}
"""By name: the ruleset, seats, options and `practice`, and moves for whoever is to act."""
