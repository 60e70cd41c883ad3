"""`rummy verify`: a whole report on one export, or a line on each of many."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click
import msgspec

from rummy_proof.audit import report_on
from rummy_proof.audit.report import Report
from rummy_proof.audit.seat_keys import SeatKey, seat_keys
from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.receipts import Receipt
from rummy_service.cli import files, player_keys, verdict
from rummy_service.cli.bundles import Piece, on_all_cores, pieces_of
from rummy_service.cli.player_keys import KeyCheck, KnownKey
from rummy_service.cli.splitting import Source


def verify(
    paths: Sequence[Path],
    trusted: Collection[str],
    receipts: Sequence[Receipt],
    known: Iterable[KnownKey],
    *,
    as_json: bool,
) -> int:
    """Returns the exit code."""
    pieces, keys = pieces_of(paths), KeyCheck(known)
    first = list(islice(pieces, 2))
    if first[1:]:
        return _many(chain(first, pieces), trusted, receipts, keys, as_json)
    try:
        export = first[0].export(trusted, receipts)
    except Unreadable as error:
        raise files.UnreadableFile(paths[0], error) from None
    with verdict.progress() as show:
        report = report_on(export, trusted, receipts, show)
    seats = keys.unrecognized(seat_keys(export))
    if as_json:
        said = _fields(report, seats if keys.is_asked_for else None)
        click.echo(msgspec.json.format(msgspec.json.encode(said)).decode())
    else:
        verdict.show_report(report, [player_keys.in_a_line(report.game, x) for x in seats])
    unmatched = {each.game for each in receipts} - {report.game}
    return _conclude({report.verdict}, _missing(unmatched, trusted, receipts), keys, as_json)


def _many(
    pieces: Iterable[Piece],
    trusted: Collection[str],
    receipts: Sequence[Receipt],
    keys: KeyCheck,
    as_json: bool,
) -> int:
    counts, unmatched = Counter[str](), {each.game for each in receipts}
    judged = on_all_cores(partial(_judge, trusted, receipts), pieces, "Checking")
    for source, (result, seated) in judged:
        seats = keys.unrecognized(seated)
        if as_json:
            click.echo(_as_json(source, result, seats if keys.is_asked_for else None))
        else:
            click.echo(verdict.in_a_line(source, result))
        if isinstance(result, Report):
            unmatched.discard(result.game)
            for seat in () if as_json else seats:
                click.echo(player_keys.in_a_line(result.game, seat))
        counts[result.verdict if isinstance(result, Report) else "unreadable"] += 1
    tally = ", ".join(f"{counts[each]:,} {each}" for each in reversed(verdict.EXIT_CODES))
    click.echo(f"\n{counts.total():,} exports: {tally}.", err=as_json)
    return _conclude(set(counts), _missing(unmatched, trusted, receipts), keys, as_json)


def _missing(games: set[str], trusted: Collection[str], receipts: Sequence[Receipt]) -> list[str]:
    """The `games` for which there is a genuine receipt from a trusted key."""
    signed = (each for each in receipts if each.game in games and each.key in trusted)
    return sorted({each.game for each in signed if each.is_genuine()})


def _conclude(verdicts: set[str], missing: Sequence[str], keys: KeyCheck, as_json: bool) -> int:
    """Print the closing notes, and return the exit code."""
    if "unauthenticated" in verdicts:
        click.echo(f"\n{verdict.WHERE_TO_GET_THE_KEY}", err=as_json)
    label = click.style("MISSING", fg="yellow", bold=True)
    for game in missing:
        text = f"{label}: you hold a receipt for game {game!a}, and no file has it."
        click.echo(text, err=as_json)
    for note in keys.closing_notes():
        click.echo(note, err=as_json)
    if keys.has_failed:
        verdicts |= {"unauthenticated"}
    return verdict.worst(verdicts | {"incomplete"} if missing else verdicts)


def _judge(
    trusted: Collection[str], receipts: Sequence[Receipt], piece: Piece
) -> tuple[Report | str, list[SeatKey]]:
    """The report on one export, or the reason why it cannot be read; and who sat in it."""
    try:
        export = piece.export(trusted, receipts)
    except Unreadable as error:
        return str(error), []
    own = [each for each in receipts if each.game == export.game]
    return report_on(export, trusted, own), seat_keys(export)


def _fields(report: Report, unrecognized: list[SeatKey] | None) -> dict[str, object]:
    more = {} if unrecognized is None else {"unrecognized_seats": unrecognized}
    return msgspec.structs.asdict(report) | more


def _as_json(source: Source, result: Report | str, unrecognized: list[SeatKey] | None) -> bytes:
    said = (
        _fields(result, unrecognized)
        if isinstance(result, Report)
        else {"verdict": "unreadable", "detail": result}
    )
    where = {"file": click.format_filename(source.path), "line": source.line, "item": source.item}
    return msgspec.json.encode(where | said)
