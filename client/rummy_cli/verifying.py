"""`rummy verify`: a whole report on one export, or a line on each of many."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import click
import msgspec

from rummy_cli import files, player_keys, tournament_verdict, verdict
from rummy_cli.bundles import Piece, pieces_of
from rummy_cli.judging import Judged, judge_all
from rummy_cli.player_keys import KeyCheck, KnownKey
from rummy_proof.audit import report_on
from rummy_proof.audit.receipt_checks import read_against
from rummy_proof.audit.report import Report
from rummy_proof.audit.seat_keys import SeatKey, seat_keys
from rummy_proof.chain.export import Unreadable, is_a_tournament, read_export
from rummy_proof.chain.receipts import Receipt
from rummy_proof.tournament_audit import TournamentReport
from rummy_proof.tournament_audit.export import STREAM_PREFIX


def verify(
    paths: Sequence[Path],
    trusted: Collection[str],
    receipts: Sequence[Receipt],
    known: Iterable[KnownKey],
    *,
    as_json: bool,
) -> int:
    """Returns the exit code."""
    results, keys = _judge(pieces_of(paths), trusted, receipts), KeyCheck(known)
    first = list(islice(results, 2))
    counts, unmatched = Counter[str](), {each.game for each in receipts}
    for judged in chain(first, results):
        result = judged.result
        seats = [(game, x) for game, seated in judged.seats for x in keys.unrecognized(seated)]
        if first[1:]:
            _show_a_line(judged, seats, keys, as_json)
        elif isinstance(result, str):
            raise files.UnreadableFile(paths[0], result)
        else:
            _show_in_full(result, seats, keys, as_json)
        unmatched.difference_update(game for game, _ in judged.seats)
        if isinstance(result, TournamentReport):
            unmatched.discard(STREAM_PREFIX + result.tournament)
        counts["unreadable" if isinstance(result, str) else result.verdict] += 1
    if first[1:]:
        tally = ", ".join(f"{counts[each]:,} {each}" for each in reversed(verdict.EXIT_CODES))
        click.echo(f"\n{counts.total():,} exports: {tally}.", err=as_json)
    return _conclude(set(counts), _missing(unmatched, trusted, receipts), keys, as_json)


def _judge(
    pieces: Iterator[Piece], trusted: Collection[str], receipts: Sequence[Receipt]
) -> Iterator[Judged]:
    first = list(islice(pieces, 2))
    if not first[1:] and (alone := _game_alone(first[0], trusted, receipts)):
        return iter([alone])
    return judge_all(chain(first, pieces), trusted, receipts)


def _game_alone(
    piece: Piece, trusted: Collection[str], receipts: Sequence[Receipt]
) -> Judged | None:
    """Audit it in this process, to show how far it has got. None if it is a tournament."""
    try:
        if is_a_tournament(value := piece.parsed()):
            return None
        export = read_against(receipts, trusted, read_export, value)
    except Unreadable as error:
        return Judged(piece.source, str(error), [])
    # The parsed file takes more memory than the audit does.
    del value
    with verdict.progress() as show:
        report = report_on(export, trusted, receipts, show)
    return Judged(piece.source, report, [(report.game, seat_keys(export))])


def _show_in_full(
    report: Report | TournamentReport,
    seats: list[tuple[str, SeatKey]],
    keys: KeyCheck,
    as_json: bool,
) -> None:
    warnings = [player_keys.in_a_line(*each) for each in seats]
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(_fields(report, seats, keys))).decode())
    elif isinstance(report, Report):
        verdict.show_report(report, warnings)
    else:
        tournament_verdict.show_report(report, warnings)


def _show_a_line(
    judged: Judged, seats: list[tuple[str, SeatKey]], keys: KeyCheck, as_json: bool
) -> None:
    source, result, _ = judged
    if as_json:
        where = {
            "file": click.format_filename(source.path),
            "line": source.line,
            "item": source.item,
        }
        click.echo(msgspec.json.encode(where | _fields(result, seats, keys)))
        return
    if isinstance(result, TournamentReport):
        click.echo(tournament_verdict.in_a_line(source, result))
    else:
        click.echo(verdict.in_a_line(source, result))
    for each in seats:
        click.echo(player_keys.in_a_line(*each))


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
        noun = "tournament" if game.startswith(STREAM_PREFIX) else "game"
        name = game.removeprefix(STREAM_PREFIX)
        text = f"{label}: you hold a receipt for {noun} {name!a}, and no file has it."
        click.echo(text, err=as_json)
    for note in keys.closing_notes():
        click.echo(note, err=as_json)
    if keys.has_failed:
        verdicts |= {"unauthenticated"}
    return verdict.worst(verdicts | {"incomplete"} if missing else verdicts)


def _fields(
    result: Report | TournamentReport | str, seats: list[tuple[str, SeatKey]], keys: KeyCheck
) -> dict[str, object]:
    if isinstance(result, str):
        return {"verdict": "unreadable", "detail": result}
    unrecognized = [
        seat if isinstance(result, Report) else {"game": game, **msgspec.structs.asdict(seat)}
        for game, seat in seats
    ]
    more = {"unrecognized_seats": unrecognized} if keys.is_asked_for else {}
    return msgspec.structs.asdict(result) | more
