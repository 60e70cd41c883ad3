"""`rummy tabulate`: the moves of finished hands as CSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import Final

import click

from rummy_game import events
from rummy_game.cards import Cards
from rummy_game.transfers import face_down_cards, transfer_in
from rummy_proof.audit import audit
from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.views.hands import FinishedHand
from rummy_service.cli import verdict
from rummy_service.cli.bundles import Piece, on_all_cores, pieces_of

_HEADER: Final = "game,hand,seq,at,seat,by,type,cards,points"

# Quotes do not stop pandas or a spreadsheet from taking 12e4567890123456 for a number.
_SURELY_TEXT: Final = re.compile(r"(?![0-9]+(e[0-9]+)?\Z)[0-9a-f]{16}")


def tabulate(paths: Sequence[Path]) -> int:
    """Returns the exit code."""
    verdicts = {"sound"}
    click.echo(_HEADER)
    for source, (found, text) in on_all_cores(_table, pieces_of(paths), "Tabulating"):
        verdicts.add(found)
        if found == "sound":
            click.echo(text, nl=False)
        else:
            click.echo(f"Left out {source}, which is {found}: {text}", err=True)
    return verdict.worst(verdicts)


def _table(piece: Piece) -> tuple[str, str]:
    """A verdict, with either the CSV rows or what is wrong. The signer need not be trusted."""
    try:
        report, hands = audit(piece.export())
    except Unreadable as error:
        return "unreadable", f"{str(error).rstrip('.')}."
    if report.findings:
        return "faulty", f"game {report.game}. {verdict.first_finding(report)}"
    game = report.game if _SURELY_TEXT.fullmatch(report.game) else f"'{report.game}"
    csv.writer(text := StringIO(), lineterminator="\n").writerows(_rows(game, hands))
    return "sound", text.getvalue()


def _rows(game: str, hands: list[FinishedHand]) -> Iterator[tuple[object, ...]]:
    for hand in hands:
        for record, *_ in hand.steps:
            move = record.event
            if isinstance(move, events.Action | events.RedThreeLaid | events.FootTaken):
                by = move.by if isinstance(move, events.Action) else "dealer"
                points = move.points if isinstance(move, events.Tabled | events.Dropped) else 0
                when, cards = (hand.number, record.seq, record.at), " ".join(_cards(record))
                yield game, *when, move.seat, by, record.event.type, cards, points


def _cards(record: GameRecord) -> Cards:
    """The cards that the seat gave up, or else took face up, and then any that it got face down."""
    if not (move := transfer_in(record.event)):
        return ()
    return (move.gives or move.takes) + face_down_cards(record.event, record.private, move.seat)
