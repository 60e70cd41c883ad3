"""Bots. Each chooses a command from its seat's view, and the same view gives the same choice.

The auditor runs them again, perhaps years later and on another machine. So a choice uses only
arithmetic that is the same everywhere: `fsum` and not `sum` for floats, no `exp`, `log` or `**`,
no `random`, and no order of a set.
"""

from collections.abc import Callable
from typing import Final, TypeAlias

from rummy_bots import easy, hard, medium
from rummy_game.commands import Command
from rummy_game.events import BotRevision, By
from rummy_game.rules import View
from rummy_game.rulesets import rules_of
from rummy_game.table import Table

Bot: TypeAlias = Callable[[View], Command]

LEVELS: Final[dict[str, Bot]] = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}

REVISIONS: Final = {"easy": 2, "medium": 2, "hard": 2}
"""Any change in a bot's choices needs the next number, or honest games would audit as faulty."""


def level_for(table: Table, seat: int, by: By) -> str | None:
    """A seat's own bot, or for a person the stand-in. None where a rule says what silence means."""
    rules = rules_of(table.setup)
    if by == "clock" and rules.for_silence(table):
        return None
    return table.seats[seat].bot or rules.stand_in


def choose(view: View, by: By = "bot") -> Command:
    """The server's move for a seat."""
    if by == "clock" and (silence := view.rules.for_silence(view.table)):
        return silence
    return LEVELS[view.own.bot or view.rules.stand_in](view)


def mark_for(table: Table, seat: int, by: By) -> BotRevision | None:
    """What the record says of who chose that move."""
    level = level_for(table, seat, by) if table.setup.format > 1 else None
    return BotRevision(level, REVISIONS[level]) if level else None


def can_run(bot: BotRevision) -> bool:
    """No earlier revision is kept."""
    return REVISIONS.get(bot.level) == bot.revision
