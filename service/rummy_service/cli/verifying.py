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
from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.receipts import Receipt
from rummy_service.cli import files, verdict
from rummy_service.cli.bundles import Piece, on_all_cores, pieces_of
from rummy_service.cli.splitting import Source


def verify(
    paths: Sequence[Path], trusted: Collection[str], receipts: Sequence[Receipt], *, as_json: bool
) -> int:
    """Returns the exit code."""
    pieces = pieces_of(paths)
    first = list(islice(pieces, 2))
    if first[1:]:
        return _many(chain(first, pieces), trusted, receipts, as_json)
    try:
        export = first[0].export(trusted, receipts)
    except Unreadable as error:
        raise files.UnreadableFile(paths[0], error) from None
    with verdict.progress() as show:
        report = report_on(export, trusted, receipts, show)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(report)).decode())
    else:
        verdict.show_report(report)
    unmatched = {each.game for each in receipts} - {report.game}
    return _conclude({report.verdict}, _missing(unmatched, trusted, receipts), as_json)


def _many(
    pieces: Iterable[Piece], trusted: Collection[str], receipts: Sequence[Receipt], as_json: bool
) -> int:
    counts, unmatched = Counter[str](), {each.game for each in receipts}
    for source, result in on_all_cores(partial(_judge, trusted, receipts), pieces, "Checking"):
        click.echo(_as_json(source, result) if as_json else verdict.in_a_line(source, result))
        if isinstance(result, Report):
            unmatched.discard(result.game)
        counts[result.verdict if isinstance(result, Report) else "unreadable"] += 1
    tally = ", ".join(f"{counts[each]:,} {each}" for each in reversed(verdict.EXIT_CODES))
    click.echo(f"\n{counts.total():,} exports: {tally}.", err=as_json)
    return _conclude(set(counts), _missing(unmatched, trusted, receipts), as_json)


def _missing(games: set[str], trusted: Collection[str], receipts: Sequence[Receipt]) -> list[str]:
    """The `games` for which there is a genuine receipt from a trusted key."""
    signed = (each for each in receipts if each.game in games and each.key in trusted)
    return sorted({each.game for each in signed if each.is_genuine()})


def _conclude(verdicts: set[str], missing: Sequence[str], as_json: bool) -> int:
    """Print the closing notes, and return the exit code."""
    if "unauthenticated" in verdicts:
        click.echo(f"\n{verdict.WHERE_TO_GET_THE_KEY}", err=as_json)
    label = click.style("MISSING", fg="yellow", bold=True)
    for game in missing:
        text = f"{label}: you hold a receipt for game {game!a}, and no file has it."
        click.echo(text, err=as_json)
    return verdict.worst(verdicts | {"incomplete"} if missing else verdicts)


def _judge(trusted: Collection[str], receipts: Sequence[Receipt], piece: Piece) -> Report | str:
    """The report on one export, or the reason why it cannot be read."""
    try:
        export = piece.export(trusted, receipts)
    except Unreadable as error:
        return str(error)
    return report_on(export, trusted, [each for each in receipts if each.game == export.game])


def _as_json(source: Source, result: Report | str) -> bytes:
    said = (
        msgspec.structs.asdict(result)
        if isinstance(result, Report)
        else {"verdict": "unreadable", "detail": result}
    )
    where = {"file": click.format_filename(source.path), "line": source.line, "item": source.item}
    return msgspec.json.encode(where | said)
