"""A table for each thing that release 0.2.0 does not have: its ruleset, seats and options."""

_FEW_BOOKS = {"clean_books": 0, "dirty_books": 1}

NEWER_THAN_0_2_0 = [
    ("conquian", 2, {}),
    ("gin", 2, {"big_gin_bonus": 31}),
    ("knock", 3, {"first_round": True}),
    ("indian", 4, {"rejoins": 1, "target": 30}),
    ("kalooki", 4, {"rejoins": 1, "target": 30}),
    ("canasta", 3, {}),
    ("canasta", 2, {"canastas": 1}),
    ("canasta", 4, {"ask_partner": True}),
    ("hand_and_foot", 2, _FEW_BOOKS),
    ("hand_and_foot", 3, _FEW_BOOKS),
    ("hand_and_foot", 4, {**_FEW_BOOKS, "three_wilds": True}),
    ("hand_and_foot", 5, _FEW_BOOKS),
    ("hand_and_foot", 6, {**_FEW_BOOKS, "ask_partner": True}),
]
