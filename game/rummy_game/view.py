"""Builds a seat's view. This is the only way that a game's state reaches a seat."""

from rummy_game.cards import in_order
from rummy_game.rules import View
from rummy_game.rulesets import rules_at
from rummy_game.state import State


def view_of(state: State, seat: int) -> View:
    """The table, and that seat's own cards."""
    return View(rules_at(state.table), state.table, seat, in_order(state.hidden.hands[seat]))
