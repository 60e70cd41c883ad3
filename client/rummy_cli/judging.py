"""Auditing a run of exports on all cores. A tournament and its games give one result."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rummy_cli import verdict
from rummy_cli.bundles import Piece, on_all_cores
from rummy_cli.splitting import Source
from rummy_proof.audit.report import Report
from rummy_proof.audit.seat_keys import SeatKey
from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.receipts import Receipt
from rummy_proof.tournament_audit import TournamentReport
from rummy_proof.tournament_audit.documents import (
    AuditedGame,
    Document,
    Opening,
    Unread,
    read_document,
)
from rummy_proof.tournament_audit.gathering import TournamentAudit
from rummy_tournament.ids import tournament_of


class Judged(NamedTuple):
    source: Source
    result: Report | TournamentReport | str
    """The report, or why the export could not be read."""
    seats: list[tuple[str, list[SeatKey]]]
    """Each game, with the people who sat in it."""


def judge_all(
    pieces: Iterable[Piece], trusted: Collection[str], receipts: Sequence[Receipt]
) -> Iterator[Judged]:
    """A tournament's games are the tournament games that follow it in the same file."""
    current: _Tournament | None = None
    for source, document in on_all_cores(partial(_read, trusted, receipts), pieces, "Checking"):
        if current and (isinstance(document, Opening) or source.path != current.source.path):
            yield current.judged(trusted, receipts)
            current = None
        if isinstance(document, Opening):
            current = _Tournament(source, TournamentAudit(document), [])
        elif isinstance(document, Unread):
            if current:
                current.audit.add(document._replace(why=f"{source}: {document.why}"))
            else:
                yield Judged(source, document.why, [])
        elif current and tournament_of(document.report.game):
            current.audit.add(document)
            current.seats.append(_seats(document))
        else:
            yield Judged(source, document.report, [_seats(document)])
    if current:
        yield current.judged(trusted, receipts)


class _Tournament(NamedTuple):
    source: Source
    audit: TournamentAudit
    seats: list[tuple[str, list[SeatKey]]]

    def judged(self, trusted: Collection[str], receipts: Sequence[Receipt]) -> Judged:
        try:
            with verdict.progress() as show:
                return Judged(self.source, self.audit.report(trusted, receipts, show), self.seats)
        except Unreadable as error:
            return Judged(self.source, str(error), [])


def _read(trusted: Collection[str], receipts: Sequence[Receipt], piece: Piece) -> Document:
    return Unread(piece.trouble) if piece.trouble else read_document(piece.text, trusted, receipts)


def _seats(game: AuditedGame) -> tuple[str, list[SeatKey]]:
    return game.report.game, game.seats
