"""`rummy tabulate`: the moves of finished hands as CSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import Final, NamedTuple

import click

from rummy_cli import verdict
from rummy_cli.bundles import Piece, on_all_cores, pieces_of
from rummy_game import events
from rummy_game.cards import Cards
from rummy_game.transfers import face_down_cards, transfer_in
from rummy_proof.audit import audit
from rummy_proof.chain.export import Unreadable, is_a_tournament, read_export
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.views.hands import FinishedHand
from rummy_tournament.ids import tournament_of

_HEADER: Final = "game,hand,seq,at,seat,by,type,cards,points"

# Quotes do not stop pandas or a spreadsheet from taking 12e4567890123456 for a number.
_SURELY_TEXT: Final = re.compile(r"(?![0-9]+(e[0-9]+)?\Z)[0-9a-f]{16}")


class _Table(NamedTuple):
    verdict: str
    trouble: str = ""
    game: str = ""
    hands: Sequence[str] = ()
    """The CSV rows of each."""


def tabulate(paths: Sequence[Path]) -> int:
    """Returns the exit code."""
    verdicts, hands_told = {"sound"}, dict[str, int]()
    click.echo(_HEADER)
    for source, table in on_all_cores(_table, pieces_of(paths), "Tabulating"):
        verdicts.add(table.verdict)
        if table.trouble:
            click.echo(f"Left out {source}, which is {table.verdict}: {table.trouble}", err=True)
        told = hands_told.get(table.game, 0)
        click.echo("".join(table.hands[told:]), nl=False)
        # A player's mirror has such a game twice: alone, and in its tournament.
        if tournament_of(table.game):
            hands_told[table.game] = max(told, len(table.hands))
    return verdict.worst(verdicts)


def _table(piece: Piece) -> _Table:
    """The signer need not be trusted. A tournament's own document has no moves."""
    try:
        if is_a_tournament(value := piece.parsed()):
            return _Table("sound")
        report, hands = audit(read_export(value))
    except Unreadable as error:
        return _Table("unreadable", f"{str(error).rstrip('.')}.")
    if report.findings:
        return _Table("faulty", f"game {report.game}. {verdict.first_finding(report)}")
    is_text = _SURELY_TEXT.fullmatch(report.game) or tournament_of(report.game)
    game = report.game if is_text else f"'{report.game}"
    return _Table("sound", game=report.game, hands=[_as_csv(_rows(game, hand)) for hand in hands])


def _as_csv(rows: Iterator[tuple[object, ...]]) -> str:
    csv.writer(text := StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def _rows(game: str, hand: FinishedHand) -> Iterator[tuple[object, ...]]:
    for record, *_ in hand.steps:
        move = record.event
        if isinstance(move, events.Action | events.RedThreeLaid | events.FootTaken):
            by = move.by if isinstance(move, events.Action) else "dealer"
            points = move.points if isinstance(move, events.Tabled | events.Dropped) else 0
            when, cards = (hand.number, record.seq, record.at), " ".join(_cards(record))
            yield game, *when, move.seat, by, record.event.type, cards, points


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
