"""A beginner: plays whatever it sees, overlooks the discard pile, and throws without thought."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Final

from rummy_bots.plans import plan_for
from rummy_game import commands
from rummy_game.cards import face_value
from rummy_game.commands import Command
from rummy_game.moves.discarding import throwable
from rummy_game.rules import View, deadwood

_OBVIOUS: Final = (
    commands.DrawStock,
    commands.Pass,
    commands.Meld,
    commands.LayOff,
    commands.GoDown,
)
_KNOCKS_ON: Final = 25


def choose(view: View) -> Command:
    legal, table = view.legal(), view.table
    if obvious := [command for command in legal if isinstance(command, _OBVIOUS)]:
        return _on_a_whim(view, obvious)
    if view.rules.knocks and table.now.phase == "play":
        return _knock_or_throw(view, legal)
    if view.rules.allows(commands.GoDown) and not view.own.is_down:
        spare = plan_for(view, view.cards).spare
        legal = [each for each in map(commands.Discard, spare) if each in legal] or legal
    return _on_a_whim(view, legal)


def _on_a_whim(view: View, choices: Sequence[Command]) -> Command:
    table = view.table
    whim = sha256(f"{table.id}:{table.hand}:{table.turns_finished}".encode()).digest()
    return choices[int.from_bytes(whim) % len(choices)]


def _knock_or_throw(view: View, legal: list[Command]) -> Command:
    """The highest loose card goes, however promising."""
    hand = deadwood.mask_of(view.cards)
    loose = hand & ~deadwood.best_arrangements(deadwood.melds_of(hand))[0].used
    allowed = throwable(view)
    choices = [card for card in deadwood.cards_of(loose) if card in allowed]
    card = max(choices or allowed, key=face_value)
    is_low = deadwood.value_of(loose) - face_value(card) <= _KNOCKS_ON
    knock = commands.Knock(card)
    return knock if is_low and knock in legal else commands.Discard(card)
