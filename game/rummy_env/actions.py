"""Spells each command as a few numbers of one list, which is the same for every ruleset.

A move with one card or none is one action. A longer one is a verb, then its numbers and cards, and
then `done`. No spelling is the start of another, so a move is made as soon as it is spelt.
"""

from functools import lru_cache
from typing import Final

from rummy_game import commands
from rummy_game.cards import JOKER, PACK, Cards
from rummy_game.commands import Command, name_of

CARDS: Final = (*PACK, JOKER)

# The most melds that seven packs can make is 126, and the deepest pile that can be taken is less.
_NUMBERS: Final = range(1, 129)
_WHOLE_MOVES: Final = (
    *("draw_stock", "take_discard", "pass", "buy", "drop", "ask", "yes", "no", "big_gin"),
    *(f"{verb} {card}" for verb in ("discard", "knock", "declare", "force") for card in CARDS),
)
_PARTS: Final = (
    *("take_and_play", "meld", "lay_off", "go_down", "arrange", "swap_joker"),
    *("next_meld", "low", "high", "done"),
    *(f"card {card}" for card in CARDS),
    *(f"number {number}" for number in _NUMBERS),
)

ACTIONS: Final = (*_WHOLE_MOVES, *_PARTS)
"""The name of each action."""
FIRST_PART: Final = len(_WHOLE_MOVES)
"""Actions from this one on are parts of a longer move."""

_ACTION: Final = {name: action for action, name in enumerate(ACTIONS)}


@lru_cache(maxsize=8192)
def actions_for(command: Command) -> tuple[int, ...]:
    """The actions that make a command of `legal`, in order."""
    words = _words(command)
    is_whole = _ACTION[words[0]] < FIRST_PART
    return tuple(map(_ACTION.__getitem__, words if is_whole else (*words, "done")))


def _words(command: Command) -> list[str]:
    verb = name_of(command)
    match command:
        case commands.Knock(None):
            return ["big_gin"]
        case (
            commands.Discard(card)
            | commands.Knock(card)
            | commands.Declare(card)
            | commands.Force(card)
        ):
            return [f"{verb} {card}"]
        case commands.Answer(allow):
            return ["yes" if allow else "no"]
        case commands.TakeDiscard(count, play) if play:
            return ["take_and_play", f"number {count}", *_words(play)]
        case commands.Meld(cards):
            return [verb, *_each(cards)]
        case commands.LayOff(meld, cards, end):
            return [verb, f"number {meld}", *_each(cards), *([end] if end else [])]
        case commands.GoDown(melds) | commands.Arrange(melds):
            return [verb, *(word for meld in melds for word in (*_each(meld), "next_meld"))][:-1]
        case commands.SwapJoker(meld, card, cards, play):
            given = _each((card,) if card else cards)
            return [verb, f"number {meld}", *given, *(_words(play) if play else [])]
    return [verb]


def _each(cards: Cards) -> list[str]:
    return [f"card {card}" for card in cards]
