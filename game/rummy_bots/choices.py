from typing import NamedTuple

from rummy_game.commands import Command


class Choice(NamedTuple):
    """A move and its value. `value` is roughly in points, and comparable only within one view."""

    command: Command
    value: float
    reason: str
    flaw: str = ""
    """What is wrong with it, if something plainly is."""
    goes_out: bool = False
