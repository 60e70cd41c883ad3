"""Before the first deal: setting a table, sitting down, leaving and cancelling."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

from rummy_game.cards import Cards
from rummy_game.consequences import carry_out
from rummy_game.events import (
    FORMAT,
    Fact,
    GameCancelled,
    GameCreated,
    Practice,
    Private,
    SeatLeft,
    SeatTaken,
    Visibility,
)
from rummy_game.evolve import begin
from rummy_game.refusals import Refusal, invalid
from rummy_game.rulesets import find_ruleset, rules_of
from rummy_game.sealing import Sealed
from rummy_game.shuffle import Secret
from rummy_game.state import Outcome, State
from rummy_game.table import Table

USUAL_TURN_SECONDS: Final = 120
MAX_TURN_SECONDS: Final = 7 * 24 * 60 * 60
ENTROPY: Final = re.compile(r"[0-9a-f]{0,64}\Z")


@dataclass(frozen=True)
class NewGame:
    """What a host asks for."""

    ruleset: str
    seats: int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    bots: Sequence[str] = ()
    visibility: Visibility = "private"
    turn_seconds: int | Literal["usual"] | None = "usual"
    practice: Practice | None = None
    hints: bool = False


def create(game: str, host: str, asked: NewGame, secret: Secret, invite: str) -> Outcome:
    ruleset = find_ruleset(asked.ruleset)
    seats = ruleset.settle_seats(asked.seats)
    open_seats = seats - len(asked.bots)
    if open_seats < 0:
        raise invalid("bots", f"{len(asked.bots)} bots do not fit in {seats} seats.")
    turn_seconds = asked.turn_seconds
    if turn_seconds == "usual":
        turn_seconds = USUAL_TURN_SECONDS if open_seats > 1 else None
    setup = GameCreated(
        FORMAT,
        ruleset.id,
        ruleset.revision,
        seats,
        ruleset.settle_options(asked.options),
        secret.commitment,
        host,
        visibility="private" if asked.practice else asked.visibility,
        turn_seconds=turn_seconds,
        practice=asked.practice,
        hints=asked.hints,
    )
    ruleset.check_playable(seats, setup.options)
    check_practice(setup)
    created = Fact(setup, Private(secret=secret.value.hex(), invite=invite))
    bots = [Fact(SeatTaken(seat, None, bot, "")) for seat, bot in enumerate(asked.bots, open_seats)]
    facts, state = carry_out(begin(game, *created), bots)
    return Outcome([created, *facts], state)


def check_practice(setup: GameCreated) -> None:
    if setup.practice is None:
        return
    if setup.practice.dealer is not None and not 0 <= setup.practice.dealer < setup.seats:
        raise invalid("practice.dealer", f"Must be a seat from 0 to {setup.seats - 1}.")
    for number, deck in enumerate(setup.practice.decks):
        _check_deck(f"practice.decks.{number}", deck, rules_of(setup).pack)


def sit(state: State, player: str, entropy: str | Sealed) -> Outcome:
    if (seat := state.table.seat_of(player)) is not None:
        raise Refusal("already_seated", f"You already have seat {seat}.")
    seat = free_seat(state.table)
    if isinstance(entropy, str):
        return carry_out(state, [Fact(SeatTaken(seat, player, None, entropy))])
    if state.table.setup.format == 1:
        raise invalid("key", "This table is of format 1, which has no signed seats. Set a new one.")
    return carry_out(state, [Fact(SeatTaken(seat, player, None, "", *entropy))])


def seat_bot(state: State, player: str, level: str) -> Outcome:
    _check_host(state.table, player, "seat a bot")
    return carry_out(state, [Fact(SeatTaken(free_seat(state.table), None, level, ""))])


def leave(state: State, player: str) -> Outcome:
    seat = own_seat(state.table, player)
    _check_waiting(state.table)
    if state.table.is_full:
        # A newcomer would know what has been revealed, and could pick entropy to suit.
        return carry_out(state, [Fact(GameCancelled("player", withheld=(seat,)))])
    return carry_out(state, [Fact(SeatLeft(seat, player))])


def cancel(state: State, player: str) -> Outcome:
    _check_host(state.table, player, "cancel the game")
    _check_waiting(state.table)
    return carry_out(state, [Fact(GameCancelled("host"))])


def expire(state: State) -> Outcome:
    """Dealing without a seat's entropy would let the last to reveal choose between two deals."""
    _check_waiting(state.table)
    return carry_out(state, [Fact(GameCancelled("clock", state.table.to_reveal))])


def own_seat(table: Table, player: str | None) -> int:
    if (seat := table.seat_of(player)) is None:
        raise Refusal("not_seated", "You have no seat at this table.")
    return seat


def _check_deck(name: str, deck: Cards, pack: Cards) -> None:
    for card in Counter(deck) - Counter(pack):
        raise invalid(
            name, f"The deck has {deck.count(card)} {card}; the pack, {pack.count(card)}."
        )


def free_seat(table: Table) -> int:
    if table.status == "cancelled":
        raise Refusal("game_not_playing", "This game is cancelled.")
    for number, seat in enumerate(table.seats):
        if seat.is_free:
            return number
    raise Refusal("game_full", "Every seat is taken.")


def _check_host(table: Table, player: str, action: str) -> None:
    if player != table.setup.host:
        raise Refusal("forbidden", f"Only the host may {action}.")


def _check_waiting(table: Table) -> None:
    if table.status == "playing":
        raise Refusal("hand_in_progress", "The game has started. A player may still resign.")
    if table.status != "waiting":
        raise Refusal("game_not_playing", f"This game is {table.status}.")
