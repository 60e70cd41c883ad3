"""A seat's command becomes events, or a refusal."""

from collections.abc import Collection
from typing import Any, Final

from msgspec.structs import replace

from rummy_game.absence import come_back
from rummy_game.commands import Buy, Command, Pass, Resign, Return, Reveal, name_of
from rummy_game.consequences import carry_out, with_drawn_cards
from rummy_game.events import (
    Action,
    AuthorMark,
    By,
    Event,
    Fact,
    Phase,
    Resigned,
    Returned,
    SignedMove,
)
from rummy_game.narration import seats
from rummy_game.rules import Move, View
from rummy_game.rulesets import rules_of
from rummy_game.sealing import reveal
from rummy_game.state import Outcome, State
from rummy_game.table import Table
from rummy_game.view import view_of
from rummy_refusals import Refusal

_WHAT_IS_DUE: Final[dict[Phase | None, str]] = {
    "draw": "Draw a card first.",
    "play": "You have drawn already. Play your cards, then end the turn.",
    "offer": "Take the upcard, or pass.",
    "buy": "Ask to buy the top discard, or pass.",
    "ask": "Your partner has asked whether they may go out. Send `answer`.",
}


def decide(
    state: State,
    seat: int,
    command: Command,
    by: By = "player",
    mark: AuthorMark | None = None,
    overdue: Collection[int] = (),
) -> Outcome:
    return carry_out(state, marked(judge(state, seat, command, by), mark), overdue)


def judge(state: State, seat: int, command: Command, by: By) -> list[Fact]:
    """What the command itself causes, before the dealer does whatever follows."""
    if isinstance(command, Reveal):
        return [Fact(reveal(state.table, seat, command.entropy))]
    if isinstance(command, Resign):
        _check_playing(state.table, seat, by)
        return [Fact(Resigned(seat, by))]
    if isinstance(command, Return):
        _check_playing(state.table, seat, by)
        return [Fact(come_back(state.table, seat))]
    if isinstance(command, Buy | Pass) and command.offer not in (None, state.table.offer):
        raise Refusal("stale_view", f"Offer {command.offer} is no longer open.")
    check_may_move(state.table, seat, by)
    view = view_of(state, seat)
    move = _move_for(view, command)
    events = move.make(view, command, by)
    return with_drawn_cards(state, move.with_hands_open(view, command, events, state.hidden.hands))


def marked(facts: list[Fact], mark: AuthorMark | None) -> list[Fact]:
    if mark is None:
        return facts
    (event, private), *rest = facts
    field = "signed" if isinstance(mark, SignedMove) else "bot"
    return [Fact(replace(event, **{field: mark}), private), *rest]


def command_behind(table: Table, action: Action, following: Event | None) -> Command | None:
    """The command that caused a recorded event. `following` is the next event of its batch."""
    if isinstance(action, Resigned):
        return Resign()
    if isinstance(action, Returned):
        return Return()
    command = rules_of(table.setup).read_back(action, following)
    return replace(command, offer=table.offer) if isinstance(command, Buy | Pass) else command


def check_may_move(table: Table, seat: int, by: By = "player") -> None:
    _check_playing(table, seat, by)
    if by == "player" and table.seats[seat].is_away:
        raise Refusal("wrong_phase", "You are away, and a bot plays for you. Send `return` first.")
    if by != "player" and table.is_paused:
        raise Refusal("stale_view", "All the people are away, so the game waits for one of them.")
    if seat not in table.now.to_act:
        raise Refusal("not_your_turn", f"The table is waiting for {seats(table.now.to_act)}.")


def _check_playing(table: Table, seat: int, by: By) -> None:
    if table.status != "playing":
        stage = "has not started" if table.status == "waiting" else f"is {table.status}"
        cause = f": it waits for {seats(table.to_reveal)} to reveal" if table.to_reveal else ""
        raise Refusal("game_not_playing", f"This game {stage}{cause}.")
    if by == "player" and table.seats[seat].resigned:
        raise Refusal("not_seated", "You resigned. A bot plays your seat, and you can only watch.")
    if table.seats[seat].is_eliminated:
        raise Refusal("not_seated", "You are eliminated, and can only watch.")


def _move_for(view: View, command: Command) -> Move[Any]:
    now = view.table.now
    moves = [move for move in view.rules.moves if isinstance(command, move.command)]
    if not moves:
        game = f"{view.table.setup.ruleset} as this table plays it"
        raise Refusal("not_in_ruleset", f"There is no {name_of(command)} in {game}.")
    for move in moves:
        if now.phase in move.phases:
            return move
    raise Refusal("wrong_phase", view.rules.way_out.what_is_due(view) or _WHAT_IS_DUE[now.phase])
