"""The rows of the three tables that `rummy tabulate` prints."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias

from rummy_game import events
from rummy_game.cards import Cards, in_order, spell
from rummy_game.results import Effect
from rummy_game.table import Table
from rummy_game.transfers import face_down_cards, transfer_in
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.views.hands import FinishedHand
from rummy_tournament.ids import tournament_of

Row: TypeAlias = tuple[object, ...]

COLUMNS: Final = {
    "moves": "game,hand,seq,at,seat,by,type,cards,points",
    "hands": "game,hand,seat,ruleset,player,bot,dealer,dealt,left,points,total,reason",
    "games": "game,seat,ruleset,player,bot,side,hands,status,score,won,resigned,ruled",
}

# Quotes do not stop pandas or a spreadsheet from taking 12e4567890123456 for a number, NA for a
# missing value, or =1+1 for a formula.
_SURELY_TEXT: Final = re.compile(
    r"(?!(?i:[0-9.]+(e-?[0-9]+)?|na|nan|null|none|inf|infinity|true|false)\Z)[0-9A-Za-z][\w.:#-]*"
)


def as_text(name: str | None) -> str:
    """An id, with `'` before it if a reader of CSV might take it for something else."""
    if not name or _SURELY_TEXT.fullmatch(name) or tournament_of(name):
        return name or ""
    return f"'{name}"


def moves(game: str, hand: FinishedHand) -> Iterator[Row]:
    for record, *_ in hand.steps:
        move = record.event
        if isinstance(move, events.Action | events.RedThreeLaid | events.FootTaken):
            by = move.by if isinstance(move, events.Action) else "dealer"
            points = move.points if isinstance(move, events.Tabled | events.Dropped) else 0
            when, cards = (hand.number, record.seq, record.at), " ".join(_cards(record))
            yield game, *when, move.seat, by, record.event.type, cards, points


def hands(game: str, hand: FinishedHand) -> Iterator[Row]:
    """A foot counts among the cards that were dealt, and among those left if it was not reached."""
    (deal, _, start), ended = hand.steps[0], hand.ended
    for seat in range(len(start.table.seats)):
        dealt = _with_foot(deal.private.hands, deal.private.feet, seat)
        left = _with_foot(ended.cards_left, ended.feet_left, seat)
        sitter, is_dealer = _sitter(start.table, seat), seat == hand.dealt.dealer
        outcome = ended.points[seat], ended.scores[seat], ended.reason
        yield game, hand.number, seat, *sitter, is_dealer, dealt, left, *outcome


def games(game: str, last: FinishedHand, ruled: Effect | None) -> Iterator[Row]:
    """The game as it stood after `last`. While it goes on, nobody has won or lost."""
    table = last.steps[-1].after.table
    status = "stopped" if table.stopped_by else table.status
    for number, seat in enumerate(table.seats):
        won = number in table.winners if table.is_over else ""
        played = table.side_of(number)[0], last.number, status
        yield game, number, *_sitter(table, number), *played, seat.score, won, seat.resigned, ruled


def _sitter(table: Table, seat: int) -> Row:
    return table.setup.ruleset, as_text(table.seats[seat].player), as_text(table.seats[seat].bot)


def _with_foot(held: Sequence[Cards], feet: Sequence[Cards], seat: int) -> str:
    return spell(in_order(held[seat]) + in_order(feet[seat] if feet else ()))


def _cards(record: GameRecord) -> Cards:
    """The cards that the seat gave up, or else took face up, and then any that it got face down.

    A card on offer comes first, though it never enters the hand.
    """
    if isinstance(record.event, events.CardTurned | events.Forced):
        return (record.event.card,)
    if isinstance(record.event, events.Arranged):
        return (record.event.card, *record.event.cards)
    if not (move := transfer_in(record.event)):
        return ()
    return (move.gives or move.takes) + face_down_cards(record.event, record.private, move.seat)
