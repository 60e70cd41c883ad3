"""Asking a partner before going out, and answering one."""

from msgspec.structs import replace

from rummy_bots.books.ending import BEYOND_THE_REST, cost_of_going_out
from rummy_bots.books.position import Position
from rummy_bots.books.tabling import NEVER
from rummy_bots.choices import Choice
from rummy_game.commands import Answer, Ask
from rummy_game.rules import View
from rummy_game.table import Question
from rummy_game.turns import way_out


def would_go_out(view: View) -> bool:
    """Whether the seat has yet to ask, and could go out with a yes."""
    table = view.table
    if not (view.rules.asks_partner and table.now.phase) or table.question:
        return False
    allowed = replace(table, question=Question(table.now.phase, is_allowed=True))
    return way_out(replace(view, table=allowed)) is not None


def appraise(position: Position, others: list[Choice]) -> Choice:
    """`others` are the seat's other moves."""
    if not would_go_out(position.view):
        return Choice(Ask(), 2 * NEVER, "You may ask.", "You could not have gone out.")
    if cost := cost_of_going_out(position, position.view.seat):
        return Choice(Ask(), 2 * NEVER, f"You could go out, but {cost}.")
    value = max(each.value for each in others) + BEYOND_THE_REST
    return Choice(Ask(), value, "If your partner says yes, you can go out.")


def answers(position: Position) -> list[Choice]:
    """The better answer comes first."""
    asker = position.table.now.turn
    assert asker is not None
    if cost := cost_of_going_out(position, asker):
        reason = f"If your partner went out now, {cost}."
    else:
        reason = "Your side gains if your partner goes out now."
    return [
        Choice(Answer(not cost), BEYOND_THE_REST, reason),
        Choice(Answer(bool(cost)), 0, reason),
    ]
