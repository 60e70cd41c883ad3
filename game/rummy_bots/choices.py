from typing import NamedTuple

from rummy_game.commands import Command


class Choice(NamedTuple):
    """`value` is roughly in points, and means something only beside the view's other choices."""

    command: Command
    value: float
    reason: str
    flaw: str = ""
    """What is wrong with it, if something plainly is."""
    goes_out: bool = False
