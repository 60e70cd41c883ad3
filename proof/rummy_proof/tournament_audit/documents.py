"""Reading any one document of an export, and auditing it if it is a game."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

from rummy_proof.audit import report_on
from rummy_proof.audit.receipt_checks import read_against
from rummy_proof.audit.report import Report
from rummy_proof.audit.seat_keys import SeatKey, seat_keys
from rummy_proof.chain.export import Unreadable, is_a_tournament, read_export
from rummy_proof.chain.receipts import Receipt
from rummy_proof.json_text import NotJson, read_json
from rummy_proof.tournament_audit.export import TournamentExport, read_chain
from rummy_proof.tournament_audit.outlines import Outline, outline_of
from rummy_tournament.ids import tournament_of


class Opening(NamedTuple):
    """A tournament's own document. Its games follow it."""

    export: TournamentExport | None
    why: str = ""
    """Why there is no `export`."""


class AuditedGame(NamedTuple):
    report: Report
    seats: list[SeatKey]
    outline: Outline | None
    """Only for a tournament's game that has no fault."""


class Unread(NamedTuple):
    why: str
    damaged_game: str | None = None
    """The game in whose place the server has put word that its record is damaged."""


Document: TypeAlias = Opening | AuditedGame | Unread


def read_document(text: bytes, keys: Collection[str], receipts: Sequence[Receipt]) -> Document:
    try:
        value = read_json(text)
    except NotJson as error:
        return Unread(f"it is not JSON: {error}")
    if is_a_tournament(value):
        try:
            return Opening(TournamentExport.of(read_against(receipts, keys, read_chain, value)))
        except Unreadable as error:
            return Opening(None, _printable(error))
    try:
        export = read_against(receipts, keys, read_export, value)
    except Unreadable as error:
        return Unread(_printable(error), _damaged_game(value))
    report = report_on(export, keys, [each for each in receipts if each.game == export.game])
    is_wanted = tournament_of(export.game) and not report.findings
    return AuditedGame(report, seat_keys(export), outline_of(export) if is_wanted else None)


def _damaged_game(value: Any) -> str | None:
    match value:
        case {"code": "game_damaged", "game": str(game)} if tournament_of(game):
            return game
    return None


def _printable(error: Unreadable) -> str:
    return "".join(x if x.isprintable() else ascii(x)[1:-1] for x in str(error))
