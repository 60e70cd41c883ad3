"""Checking one move: that the rules allow it, and that whoever the record names really chose it.

In each function the move's first event is the one that follows `game`.
"""

from collections.abc import Sequence

from msgspec.structs import replace

import rummy_bots
from rummy_game.commands import Arrange, Command, DrawStock, GoDown, Reveal, TakeDiscard
from rummy_game.decide import command_behind, judge, marked
from rummy_game.events import (
    Action,
    DiscardTaken,
    EntropyRevealed,
    Fact,
    Resigned,
    Returned,
    SignedMove,
)
from rummy_game.moves.drawing import DrawFromStock
from rummy_game.moves.taking_the_pile import TakeThePile
from rummy_game.rulesets import rules_of
from rummy_game.view import view_of
from rummy_proof.audit.differences import compare, difference
from rummy_proof.chain import clock
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import canonical
from rummy_proof.chain.signed_moves import check_signature, command_in
from rummy_refusals import Refusal


def checked_reveal(
    game: RecordedGame, event: EntropyRevealed, records: Sequence[GameRecord]
) -> list[Fact]:
    seq, command = game.seq + 1, Reveal(event.entropy)
    if not 0 <= event.seat < len(game.table.seats):
        raise Fault(seq, "bad_signature", f"There is no seat {event.seat} to reveal.")
    if _signed_command(game, event.seat, command, event.signed, records) != command:
        raise Fault(seq, "bad_signature", f"Seat {event.seat} did not sign this reveal.")
    try:
        return marked(judge(game.state, event.seat, command, "player"), event.signed)
    except Refusal as refusal:
        detail = f"This reveal does not count. The server should have said: {refusal.detail}"
        raise Fault(seq, "bad_signature", detail) from None


def checked_move(game: RecordedGame, event: Action, records: Sequence[GameRecord]) -> list[Fact]:
    _check_mover(game, event, records)
    played = _read_back(game, event, records)
    try:
        chosen = _chosen(game, event, played, records)
    except Fault as fault:
        raise _also_by_the_rules(fault, game, event, played, records) from None
    facts = _outcome(game, event, chosen, records)
    if not isinstance(facts, Fault):
        return facts
    if event.signed:
        detail = (
            f"Seat {event.seat} signed {_spelled(chosen)}, and these events are not what it causes."
        )
        unsigned = Fault(game.seq + 1, "bad_signature", detail)
        raise _also_by_the_rules(unsigned, game, event, played, records)
    if isinstance(unlawful := _outcome(game, event, played, records), Fault):
        raise unlawful
    assert event.bot is not None
    detail = (
        f"From its own view, {event.bot.level} plays {_spelled(chosen)}, not {_spelled(played)}."
    )
    raise Fault(game.seq + 1, "bot_deviated", detail)


def check_mover_is_due(game: RecordedGame, event: Action, records: Sequence[GameRecord]) -> None:
    _check_mover(game, event, records)
    if event.seat not in game.table.now.to_act and not isinstance(event, Resigned | Returned):
        raise Fault(game.seq + 1, "illegal_move", f"Seat {event.seat} moved out of turn.")


def check_without_cards(game: RecordedGame, event: Action, records: Sequence[GameRecord]) -> int:
    """Check a move's signature or named bot while the hand's seed is still secret.

    Returns the `seq` of the move's last event.
    """
    seq, played = game.seq + 1, _read_back(game, event, records)
    _check_named_bot(game, event)
    if event.by == "player":
        signed = _signed_command(game, event.seat, played, event.signed, records)
        if _gist(_as_read_back(game, signed)) != _gist(played):
            detail = f"Seat {event.seat} signed {_spelled(signed)}, not {_spelled(played)}."
            raise Fault(seq, "bad_signature", detail)
    rules = rules_of(game.table.setup)
    if (
        event.by == "clock"
        and (due := rules.for_silence(game.table))
        and _gist(due) != _gist(played)
    ):
        detail = f"For a silent seat the clock sends {_spelled(due)}, not {_spelled(played)}."
        raise Fault(seq, "illegal_move", detail)
    drawing = rules.move(DrawFromStock) if played == DrawStock() else None
    further = drawing.cards - 1 if drawing else _further_events(played)
    return min(seq + further, records[game.seq].last)


def _as_read_back(game: RecordedGame, command: Command) -> Command:
    """Drop `count` from a take of the whole pile, where it may be given or left out."""
    taking = rules_of(game.table.setup).move(TakeThePile)
    if taking and isinstance(command, TakeDiscard):
        is_named = command.count == len(taking.taken(game.table))
        return replace(command, count=1) if is_named else command
    return command


def _further_events(command: Command) -> int:
    if play := getattr(command, "play", None):
        return 1 + _further_events(play)
    return len(command.melds) if isinstance(command, GoDown) else 0


def _check_mover(game: RecordedGame, event: Action, records: Sequence[GameRecord]) -> None:
    seq, at, seat, seats = game.seq + 1, records[game.seq].at, event.seat, game.table.seats
    if not 0 <= seat < len(seats):
        raise Fault(seq, "illegal_move", f"There is no seat {seat}.")
    needs_a_person = isinstance(event, Resigned | Returned) or event.signed is not None
    if seats[seat].is_played_by_bot != (event.by == "bot") or (
        needs_a_person and event.by != "player"
    ):
        raise Fault(seq, "illegal_move", f"The {event.by} had no right to do this for seat {seat}.")
    if event.by != "player" and game.table.is_paused:
        raise Fault(
            seq, "early_clock", "All the people were away, so the game had to wait for one."
        )
    is_waited_for = event.by == "clock" and not seats[seat].is_away
    if is_waited_for and ((due := clock.deadline(game)) is None or at < due):
        allowed = f"had until {due}" if due else "had no deadline"
        raise Fault(seq, "early_clock", f"The clock moved at {at}, but seat {seat} {allowed}.")


def _read_back(game: RecordedGame, event: Action, records: Sequence[GameRecord]) -> Command:
    record = records[game.seq]
    following = records[record.seq].event if record.last > record.seq else None
    if command := command_behind(game.table, event, following):
        return command
    unlawful = difference(record.seq, None, record.event)
    if event.by == "player" and game.table.seats[event.seat].key:
        detail = f"No command that seat {event.seat} could have signed causes this event."
        raise Fault(record.seq, "bad_signature", detail, unlawful.finding)
    raise unlawful


def _chosen(
    game: RecordedGame, event: Action, played: Command, records: Sequence[GameRecord]
) -> Command:
    """The command that the player signed, or that the bot chooses. Otherwise `played`."""
    _check_named_bot(game, event)
    if event.by == "player":
        return _signed_command(game, event.seat, played, event.signed, records)
    if event.bot and rummy_bots.can_run(event.bot) and event.seat in game.table.now.to_act:
        choose = rummy_bots.BOTS[event.bot.level][event.bot.revision]
        return choose(view_of(game.state, event.seat))
    return played


def _signed_command(
    game: RecordedGame,
    seat: int,
    played: Command,
    signed: SignedMove | None,
    records: Sequence[GameRecord],
) -> Command:
    command = command_in(signed) if signed else played
    if command is None:
        raise Fault(game.seq + 1, "bad_signature", f"What seat {seat} signed is no command.")
    try:
        check_signature(game, seat, command, signed, lambda seq: records[seq - 1])
    except Refusal as refusal:
        detail = f"Nothing shows that the player in seat {seat} did this. {refusal.detail}"
        raise Fault(game.seq + 1, "bad_signature", detail) from None
    return command


def _check_named_bot(game: RecordedGame, event: Action) -> None:
    has_a_bot = event.by != "player" and game.table.setup.format > 1
    due = rummy_bots.level_for(game.table, event.seat, event.by) if has_a_bot else None
    if (named := event.bot.level if event.bot else None) != due:
        detail = (
            f"This move of seat {event.seat} is {_whose(due)} to make, but it is {_whose(named)}."
        )
        raise Fault(game.seq + 1, "bot_deviated", detail)
    if event.bot and event.bot.revision < 1:
        raise Fault(game.seq + 1, "bot_deviated", "No bot has ever had that revision.")


def _outcome(
    game: RecordedGame, event: Action, command: Command, records: Sequence[GameRecord]
) -> list[Fact] | Fault:
    """The facts that the command causes, or a `Fault` if it is illegal or the record differs."""
    try:
        facts = marked(judge(game.state, event.seat, command, event.by), event.signed or event.bot)
    except Refusal as refusal:
        seq = game.seq + 1 + _blames_the_play(game, event, command)
        detail = f"This move is against the rules. The server should have said: {refusal.detail}"
        return Fault(seq, "illegal_move", detail)
    return compare(facts, records, game.seq) or facts


def _also_by_the_rules(
    fault: Fault, game: RecordedGame, event: Action, played: Command, records: Sequence[GameRecord]
) -> Fault:
    if isinstance(unlawful := _outcome(game, event, played, records), Fault):
        fault.also = unlawful.finding
    return fault


def _blames_the_play(game: RecordedGame, event: Action, command: Command) -> bool:
    """Whether the pickup was legal, so that the fault lies in the play that came with it.

    A pickup and its play are one command but two events.
    """
    return (
        isinstance(event, DiscardTaken)
        and isinstance(command, TakeDiscard)
        and command.play is not None
        and event.seat in game.table.now.to_act
        and game.table.now.phase != "play"
        and game.table.discard_pile[-len(event.cards) :] == event.cards
    )


def _gist(command: Command | None) -> object:
    """A normal form of a command, equal for all ways of writing the same move."""
    if command is None:
        return None
    named = [getattr(command, name, None) for name in ("card", "meld", "count", "allow")]
    cards, play = sorted(getattr(command, "cards", ())), getattr(command, "play", None)
    melds = sorted(map(sorted, command.melds)) if isinstance(command, GoDown | Arrange) else None
    return type(command), named, cards, melds, _gist(play)


def _whose(level: str | None) -> str:
    return f"the {level[:40]} bot's" if level else "no bot's"


def _spelled(command: Command) -> str:
    return canonical(command).decode()[:150]
