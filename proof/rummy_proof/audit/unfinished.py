"""Checks who moved, and when, in a hand whose seed is still secret. Its cards cannot be checked."""

from collections.abc import Sequence

from msgspec.structs import replace

from rummy_game import events
from rummy_game.absence import going_away
from rummy_game.cards import JOKER
from rummy_game.events import Fact
from rummy_game.rulesets import rules_of
from rummy_game.table import Table
from rummy_proof.audit import moves
from rummy_proof.audit.batches import check_batch
from rummy_proof.audit.differences import compare, difference
from rummy_proof.audit.interruptions import check_interruption
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.fold import RecordedGame, at_the_table
from rummy_proof.chain.game_records import GameRecord


def check_unfinished(game: RecordedGame, records: Sequence[GameRecord]) -> None:
    rest, move_ends_at = records[game.seq :], 0
    if not game.table.hand_is_live and not (rest and rest[0].event.type == "hand_dealt"):
        raise Fault(game.seq + 1, "wrong_deal", f"Hand {game.table.hand + 1} is never dealt.")
    for record in rest:
        try:
            if isinstance(record.event, events.Action) and not _is_owed(game.table, record.event):
                moves.check_mover_is_due(game, record.event, records)
                is_a_play = isinstance(record.event, events.Tabled | events.WentDown)
                is_a_second_card = record.event == _unmarked(records[record.seq - 2].event)
                is_part = record.seq <= move_ends_at and (is_a_play or is_a_second_card)
                if game.table.setup.format > 1 and not is_part:
                    move_ends_at = moves.check_without_cards(game, record.event, records)
                    check_batch(records, record, starts_a_request=True)
            else:
                _check_other(game, record, records)
            game = at_the_table(game, record)
        except (ValueError, LookupError):
            raise Fault(record.seq, "illegal_move", "This event does not fit the table.") from None


def _check_other(game: RecordedGame, record: GameRecord, records: Sequence[GameRecord]) -> None:
    event = record.event
    if leaving := going_away(game.table):
        if fault := compare([Fact(leaving[0])], records, game.seq):
            raise fault
    elif isinstance(event, events.HandEnded):
        detail = "The seed revealed here is not the one that the server committed to."
        raise Fault(record.seq, "broken_commitment", detail)
    elif isinstance(event, events.ClockRestarted | events.GameStopped):
        check_interruption(game, record, event)
    elif isinstance(event, events.RedThreeLaid | events.FootTaken):
        _check_duty(game, record, records, event)
    elif game.table.hand_is_live and not isinstance(event, events.StockReshuffled | events.Action):
        raise difference(record.seq, None, event)


def _check_duty(
    game: RecordedGame,
    record: GameRecord,
    records: Sequence[GameRecord],
    event: events.RedThreeLaid | events.FootTaken,
) -> None:
    """Check that a red three or a foot is due here.

    The hands are secret, so assume that the seat holds the card that the event names, and that no
    other seat holds a red three.
    """
    table = game.table
    hands = [(JOKER,) if seat.card_count else () for seat in table.seats]
    if isinstance(event, events.RedThreeLaid) and table.seats[event.seat].card_count:
        hands[event.seat] = (event.card,)
    if not any(event == each.due(table, tuple(hands)) for each in rules_of(table.setup).duties):
        raise difference(record.seq, None, event)
    check_batch(records, record, starts_a_request=False)


def _unmarked(event: events.Event) -> events.Event | None:
    """A draw without its signature or bot, as the second card of a two-card draw is recorded."""
    return replace(event, signed=None, bot=None) if isinstance(event, events.StockDrawn) else None


def _is_owed(table: Table, event: events.Action) -> bool:
    """Whether an automatic event is due here, so that this event cannot begin a move.

    For example, once all have answered a buy, nobody is to act, and cards are drawn to settle it.
    """
    is_a_draw = isinstance(event, events.DiscardTaken | events.StockDrawn)
    is_settling = is_a_draw and table.now.phase is not None and not table.now.to_act
    return is_settling or bool(going_away(table))
