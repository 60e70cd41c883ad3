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

BOTS: Final[dict[str, dict[int, Bot]]] = {
    "easy": {2: easy.choose},
    "medium": {2: medium.choose},
    "hard": {2: hard.choose},
}
"""The bots, by level and revision. Revision 1 is absent because no release recorded it.

Never remove or change a revision, since stored games are checked against it. See docs/bots.md.
"""

REVISIONS: Final = {level: max(revisions) for level, revisions in BOTS.items()}
"""The newest revision of each level. It makes every new move."""

LEVELS: Final = {level: BOTS[level][revision] for level, revision in REVISIONS.items()}


def level_for(table: Table, seat: int, by: By) -> str | None:
    """The level that moves for a seat: its own bot, or the stand-in for a person.

    None if the clock is moving and the rules fix the move of a silent player.
    """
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
    """The bot revision to record with that move, if there is one."""
    level = level_for(table, seat, by) if table.setup.format > 1 else None
    return BotRevision(level, REVISIONS[level]) if level else None


def can_run(bot: BotRevision) -> bool:
    return bot.revision in BOTS.get(bot.level, ())
