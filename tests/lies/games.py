"""The games that a victim asks for."""

DUEL = {"ruleset": "basic", "seats": 2, "bots": ["easy"], "options": {"hands": 2}}
"""Each seat opens a hand, so the victim gets a turn whatever the cards."""
WITH_TWO_BOTS = {**DUEL, "seats": 3, "bots": ["easy", "easy"], "options": {"hands": 3}}
"""Its hands are played out and scored after the victim has resigned."""
LONG_HAND = {**DUEL, "ruleset": "canasta"}
"""Going out takes two canastas, so the first hand outlasts each seat's first turn."""
BIG_GIN = {**DUEL, "ruleset": "gin", "options": {"hands": 2, "big_gin_bonus": 31}}
NO_BIG_GIN = {**BIG_GIN, "options": {"hands": 2, "big_gin_bonus": None}}
MATCH = {"ruleset": "five_hundred", "seats": 2}
OPEN_TABLE = {**DUEL, "bots": []}
