"""Making a move, and asking which could be made."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from msgspec import Struct

from rummy_bots import hard
from rummy_bots.wording import as_a_hint
from rummy_events.games import due_actions
from rummy_events.games.refusals import RefusalLog
from rummy_events.store.errors import STORE_ERRORS
from rummy_game import lobby
from rummy_game.cards import Cards
from rummy_game.commands import Buy, Command, name_of
from rummy_game.decide import check_may_move, decide
from rummy_game.events import SignedMove
from rummy_game.plays import ways_to_play
from rummy_game.rulesets import rules_of
from rummy_game.state import Outcome
from rummy_game.view import view_of
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.signed_moves import check_signature, command_in
from rummy_proof.chain.wire import WireEvent
from rummy_proof.views.events import told_to
from rummy_proof.views.tables import GameView
from rummy_refusals import Refusal, invalid
from rummy_service import metrics
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY, TooFast
from rummy_service.actions.games import read_game, request_key, write_game
from rummy_service.actions.views import live_view
from rummy_service.wiring import Services


class SentCommand(Struct, frozen=True):
    """A command, with the optional fields that a request may send beside it."""

    command: Command
    expected_seq: int | None = None
    signed: SignedMove | None = None


class CommandResult(Struct, frozen=True):
    events: list[WireEvent]
    view: GameView


class Hint(Struct, frozen=True):
    command: Command
    reason: str
    text: str
    """The move and the reason together, to show to a player."""

    example: ClassVar = {
        "command": {"type": "discard", "card": "KC"},
        "reason": "KC fits nothing and would cost 10.",
        "text": "Discard KC. It fits nothing and would cost 10.",
    }


class Plays(Struct, frozen=True):
    seq: int
    """The game's last event when these commands were worked out."""
    commands: list[Command]
    """At most 20."""
    reason: str | None
    """If `commands` is empty, the reason in a player's words."""


def send_command(
    services: Services, caller: Caller, game_id: str, sent: SentCommand, key: str | None
) -> CommandResult:
    player, name = caller.as_player(), name_of(sent.command)
    attempt = _Attempt(services, player, sent)
    try:
        # The signature is left out of the request's key, so a retry may be signed at a newer head.
        request = request_key(player, "games.send_command", key, (sent.command, sent.expected_seq))
        written = write_game(services, caller, game_id, attempt.judge, request)
    except Refusal as refusal:
        metrics.commands(name, refusal.code).inc()
        attempt.note(refusal, services.refusals)
        raise
    metrics.commands(name, "repeated" if written.is_repeat else "accepted").inc()
    if not written.is_repeat:
        services.limiter.forgive(player)
    seat = written.head.table.seat_of(player)
    events = [told_to(record, seat) for record in written.records]
    return CommandResult(events, live_view(services, caller, written.head))


def get_hint(services: Services, caller: Caller, game_id: str) -> Hint:
    game = read_game(services, caller, game_id)
    seat = lobby.own_seat(game.table, caller.player)
    if not game.table.allows_hints:
        raise Refusal("forbidden", "Hints need an unrated game, and among people `hints: true`.")
    check_may_move(game.table, seat)
    services.throttle.wait_for_turn()
    view = view_of(game.state, seat)
    best = services.throttle.compute(hard.appraise, view)[0]
    return Hint(best.command, best.reason, as_a_hint(view, best))


def list_plays(services: Services, caller: Caller, game_id: str, cards: Cards) -> Plays:
    game = read_game(services, caller, game_id)
    check_may_move(game.table, seat := lobby.own_seat(game.table, caller.player))
    services.limiter.spend(HISTORY, caller)
    services.throttle.wait_for_turn()
    try:
        ways = services.throttle.compute(ways_to_play, view_of(game.state, seat), cards)
    except Refusal as refusal:
        return Plays(game.seq, [], refusal.detail)
    return Plays(game.seq, ways, None)


@dataclass
class _Attempt:
    """One attempt to play a command. It remembers the state that the command was judged on.

    A refusal is final only once the store has found that the request is not a retry. The game may
    have moved on by then, so the refusal is logged against the remembered state.
    """

    services: Services
    player: str
    sent: SentCommand
    judged_on: RecordedGame | None = None

    def judge(self, game: RecordedGame) -> Outcome:
        seat = lobby.own_seat(game.table, self.player)
        self.judged_on, services = game, self.services
        command, expected_seq, signed = self.sent.command, self.sent.expected_seq, self.sent.signed
        if not game.table.seats[seat].resigned:
            if expected_seq not in (None, game.seq):
                raise Refusal(
                    "stale_view", f"The game is at event {game.seq}. Fetch the view again."
                )
            if command == Buy() and rules_of(game.table.setup).allows(Buy):
                raise invalid(
                    "offer", "Post the `buy` of `legal`, which names the offer that it answers."
                )
            if signed and command_in(signed) != command:
                raise invalid(
                    "signed", "Spell a signed command's cards as the server does: TH, not 10h."
                )
            check_signature(game, seat, command, signed, partial(services.games.record_at, game))
        overdue = due_actions.overdue(game, times.now(), services.uptime.latest)
        return services.throttle.compute(
            decide, game.state, seat, command, mark=signed, overdue=overdue
        )

    def note(self, refusal: Refusal, log: RefusalLog) -> None:
        # Log nothing before the first deal. A seat can still change hands then, and the next player
        # would inherit its refusals.
        if (game := self.judged_on) and game.table.hand:
            with suppress(*STORE_ERRORS, TooFast):
                log.note(game, lobby.own_seat(game.table, self.player), self.sent.command, refusal)
