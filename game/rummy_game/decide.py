"""A seat's command becomes events, or a refusal."""

from typing import Final

from rummy_game.commands import Command, Resign, name_of
from rummy_game.dealer import Outcome, carry_out, view_of
from rummy_game.events import By, Event, Fact, Phase, Private, Resigned, StockDrawn
from rummy_game.refusals import Refusal
from rummy_game.state import State
from rummy_game.views import View

_WHAT_IS_DUE: Final[dict[Phase | None, str]] = {
    "draw": "Draw a card first.",
    "play": "You have drawn already. Play your cards, then end the turn.",
}


def decide(state: State, seat: int, command: Command, by: By = "player") -> Outcome:
    return carry_out(state, judge(state, seat, command, by))


def judge(state: State, seat: int, command: Command, by: By) -> list[Fact]:
    """What the command itself causes, before the dealer does whatever follows."""
    table = state.table
    if table.status != "playing":
        stage = "has not started" if table.status == "waiting" else f"is {table.status}"
        raise Refusal("game_not_playing", f"This game {stage}.")
    if by == "player" and table.seats[seat].resigned:
        raise Refusal("not_seated", "You resigned. A bot plays your seat, and you can only watch.")
    if isinstance(command, Resign):
        return [Fact(Resigned(seat, by))]
    return [_with_private(state, event) for event in _move(view_of(state, seat), command, by)]


def _move(view: View, command: Command, by: By) -> list[Event]:
    now = view.table.now
    if view.seat not in now.to_act:
        waiting_on = " and ".join(f"seat {seat}" for seat in now.to_act)
        raise Refusal("not_your_turn", f"The table is waiting for {waiting_on}.")
    moves = [move for move in view.rules.moves if isinstance(command, move.command)]
    if not moves:
        raise Refusal(
            "not_in_ruleset", f"There is no {name_of(command)} in {view.table.setup.ruleset}."
        )
    for move in moves:
        if now.phase in move.phases:
            return move.make(view, command, by)
    raise Refusal("wrong_phase", _WHAT_IS_DUE[now.phase])


def _with_private(state: State, event: Event) -> Fact:
    if isinstance(event, StockDrawn):
        return Fact(event, Private(card=state.hidden.stock[0]))
    return Fact(event)
