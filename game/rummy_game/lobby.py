"""Setting a table, sitting down, leaving it and calling it off."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

from rummy_game import absence
from rummy_game.cards import Cards
from rummy_game.consequences import carry_out
from rummy_game.events import (
    FORMAT,
    Fact,
    GameCancelled,
    GameCreated,
    PlayedAs,
    Practice,
    Private,
    SeatFreed,
    SeatLeft,
    SeatTaken,
    Visibility,
)
from rummy_game.evolve import begin
from rummy_game.rules import Ruleset
from rummy_game.rules.options import LONGEST_WAIT
from rummy_game.rulesets import find_ruleset, pinned_by, rules_of
from rummy_game.sealing import Sealed
from rummy_game.shuffle import Secret
from rummy_game.state import Outcome, State
from rummy_game.table import Table
from rummy_refusals import Refusal, invalid

USUAL_TURN_SECONDS: Final = 120
MAX_TURN_SECONDS: Final = LONGEST_WAIT
MATCH_HOST: Final = "server"
"""The host of quick matches. It is no player, so none can cancel, seat a bot or free a seat."""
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
    rated: bool = False
    players: Sequence[str | None] = ()
    """For whom each seat is reserved, from seat 0."""
    played_as: PlayedAs | None = None


def create(
    game: str, host: str, asked: NewGame, secret: Secret, invite: str, pinned: Ruleset | None = None
) -> Outcome:
    """The game gets the newest rules of its ruleset, unless a revision is `pinned`."""
    setup = setting(pinned or find_ruleset(asked.ruleset), asked, host, secret.commitment)
    check_setting(setup)
    created = Fact(setup, Private(secret=secret.value.hex(), invite=invite))
    facts, state = carry_out(begin(game, *created), map(Fact, first_bots(setup, asked.bots)))
    return Outcome([created, *facts], state)


def setting(ruleset: Ruleset, asked: NewGame, host: str, commitment: str) -> GameCreated:
    """What the host asked for, with every default filled in."""
    ruleset, seats, options = ruleset.settle(asked.seats, asked.options)
    open_seats = seats - len(asked.bots)
    if open_seats < 0:
        raise invalid("bots", f"{len(asked.bots)} bots do not fit in {seats} seats.")
    turn_seconds = asked.turn_seconds
    if turn_seconds == "usual":
        turn_seconds = USUAL_TURN_SECONDS if open_seats > 1 else None
    return GameCreated(
        FORMAT,
        ruleset.id,
        ruleset.revision,
        seats,
        options,
        commitment,
        host,
        visibility="private" if asked.practice else asked.visibility,
        turn_seconds=turn_seconds,
        practice=asked.practice,
        hints=asked.hints,
        rated=asked.rated,
        players=tuple(asked.players) if any(asked.players) else (),
        played_as=asked.played_as,
        extended=ruleset.extends is not None,
    )


def first_bots(setup: GameCreated, levels: Sequence[str]) -> list[SeatTaken]:
    """The bots that a game is created with take the last seats that are not reserved."""
    seats, people = setup.seats, setup.seats - len(levels)
    unreserved = [number for number in range(seats) if not setup.reserved_for(number)]
    if (first := len(unreserved) - len(levels)) < 0:
        raise invalid("players", f"The bots leave only {people} of {seats} seats for people.")
    return [SeatTaken(x, None, bot, "") for x, bot in zip(unreserved[first:], levels, strict=True)]


def check_can_be_rated(asked: NewGame) -> None:
    """This is for new requests only. Released games, and so their rematches, may break it."""
    setup = setting(find_ruleset(asked.ruleset), asked, host="", commitment="")
    check_setting(setup)
    bots = {each.seat for each in first_bots(setup, asked.bots)}
    if sum(not bots.issuperset(side) for side in rules_of(setup).sides(setup.seats)) < 2:
        raise invalid("rated", "A rated game needs seats for people on two sides. Use fewer bots.")


def is_match(table: Table) -> bool:
    return table.setup.host == MATCH_HOST and not table.setup.players


def was_declined(table: Table) -> bool:
    """Whether a waiting table was set for named people only, and one of their seats is given up."""
    setup = table.setup
    people = {number: seat for number, seat in enumerate(table.seats) if not seat.bot}
    return (
        table.status == "waiting"
        and all(map(setup.reserved_for, people))
        and any(seat.is_free and not seat.reserved_for for seat in people.values())
    )


def again(table: Table) -> NewGame:
    """The same settings and bots, with each person's own seat reserved for them."""
    setup, people = table.setup, [seat.player or seat.reserved_for for seat in table.seats]
    last = max((number for number, seat in enumerate(table.seats) if not seat.bot), default=-1)
    return NewGame(
        setup.ruleset,
        setup.seats,
        setup.options,
        bots=[seat.bot for seat in table.seats if seat.bot],
        visibility=setup.visibility,
        turn_seconds=setup.turn_seconds,
        practice=setup.practice,
        hints=setup.hints,
        rated=setup.rated,
        players=people[: last + 1],
        played_as=setup.played_as,
    )


def check_setting(setup: GameCreated) -> None:
    ruleset = pinned_by(setup)
    ruleset.check_playable(setup.seats, ruleset.settle_options(setup.options))
    if setup.extended != (ruleset.extends is not None):
        raise invalid("extended", "Must say whether the revision extends an earlier one.")
    reserved = list(filter(None, setup.players))
    if len(setup.players) > setup.seats:
        raise invalid("players", f"{len(setup.players)} players do not fit in {setup.seats} seats.")
    if len(set(reserved)) < len(reserved):
        raise invalid("players", "A player can have only one seat.")
    if setup.rated and (setup.hints or setup.practice):
        raise invalid("rated", "A rated game has no hints and no practice deck.")
    if (past := setup.played_as) and not (
        setup.practice and past.hand >= 1 and len(past.scores) == setup.seats
    ):
        raise invalid("played_as", "Needs a practice game, a hand, and a score for each seat.")
    if setup.practice is None:
        return
    if setup.practice.dealer is not None and not 0 <= setup.practice.dealer < setup.seats:
        raise invalid("practice.dealer", f"Must be a seat from 0 to {setup.seats - 1}.")
    for number, deck in enumerate(setup.practice.decks):
        _check_deck(f"practice.decks.{number}", deck, rules_of(setup).pack)


def sit(state: State, player: str, entropy: str | Sealed, chosen: int | None = None) -> Outcome:
    return carry_out(state, [Fact(sitting(state.table, player, entropy, chosen))])


def sitting(table: Table, player: str, entropy: str | Sealed, chosen: int | None) -> SeatTaken:
    if (seat := table.seat_of(player)) is not None:
        raise Refusal("already_seated", f"You already have seat {seat}.")
    seat = seat_for(table, player, chosen)
    if isinstance(entropy, str):
        return SeatTaken(seat, player, None, entropy)
    if table.setup.format == 1:
        raise invalid("key", "This table is of format 1, which has no signed seats. Set a new one.")
    return SeatTaken(seat, player, None, "", *entropy)


def seat_bot(state: State, player: str, level: str, chosen: int | None = None) -> Outcome:
    _check_host(state.table, player, "seat a bot")
    return carry_out(state, [Fact(SeatTaken(seat_for(state.table, None, chosen), None, level, ""))])


def leave(state: State, player: str) -> Outcome:
    return carry_out(state, [Fact(leaving(state.table, player))])


def leaving(table: Table, player: str) -> SeatFreed | SeatLeft | GameCancelled:
    if player in table.invited:
        return SeatFreed(seat_for(table, player), "player")
    seat = own_seat(table, player)
    _check_waiting(table)
    # At a full table, a newcomer would know what has been revealed, and could pick entropy to suit.
    return GameCancelled("player", withheld=(seat,)) if table.is_full else SeatLeft(seat, player)


def free(state: State, player: str, seat: int) -> Outcome:
    _check_host(state.table, player, "free a seat")
    return carry_out(state, [Fact(freeing(state.table, seat, "host"))])


def freeing(table: Table, seat: int, by: Literal["host", "clock"]) -> SeatFreed:
    if not 0 <= seat < len(table.seats):
        raise Refusal("not_found", f"The seats are 0 to {len(table.seats) - 1}.")
    _check_waiting(table)
    if by == "clock" and not is_match(table):
        raise Refusal("forbidden", "The clock frees seats only at a quick match.")
    if table.is_full:
        raise Refusal("game_full", "Once the table is full, no seat changes hands.")
    if table.seats[seat].is_free and not table.seats[seat].reserved_for:
        raise Refusal("wrong_phase", f"Seat {seat} is free already.")
    return SeatFreed(seat, by)


def call_off(state: State, player: str | None) -> Outcome:
    """Cancel a table, or stop a game in play. `player` is None for the operator."""
    by: Literal["host", "operator"] = "operator" if player is None else "host"
    if player is not None:
        _check_host(state.table, player, "cancel or stop the game")
    if state.table.status == "waiting":
        return carry_out(state, [Fact(GameCancelled(by))])
    return carry_out(state, [Fact(absence.stop(state.table, by))])


def expire(state: State) -> Outcome:
    """Cancel a table that has waited too long.

    The game is never dealt without a seat's entropy. That would let the last seat to reveal choose
    between two deals.
    """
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


def seat_for(table: Table, player: str | None = None, chosen: int | None = None) -> int:
    """The player's reserved seat. Failing that, the `chosen` seat or the lowest open one."""
    if table.status == "cancelled":
        raise Refusal("game_not_playing", "This game is cancelled.")
    if chosen is not None and not rules_of(table.setup).has_partners:
        raise invalid("seat", "A seat can be chosen only where that chooses a partner.")
    if chosen is not None and not 0 <= chosen < len(table.seats):
        raise invalid("seat", f"The seats are 0 to {len(table.seats) - 1}.")
    for holder in (player, None):
        free = [n for n, x in enumerate(table.seats) if x.is_free and x.reserved_for == holder]
        if free and chosen in (None, *free):
            return free[0] if chosen is None else chosen
        if free:
            raise Refusal("wrong_phase", "That seat is not open to you. Choose another.")
    raise Refusal("game_full", f"Every seat is taken{'' if table.is_full else ' or reserved'}.")


def _check_host(table: Table, player: str, action: str) -> None:
    if player != table.setup.host:
        raise Refusal("forbidden", f"Only the host may {action}.")


def _check_waiting(table: Table) -> None:
    if table.status == "playing":
        raise Refusal("hand_in_progress", "The game has started. A player may still resign.")
    if table.status != "waiting":
        raise Refusal("game_not_playing", f"This game is {table.status}.")
