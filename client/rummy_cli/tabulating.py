"""`rummy tabulate`: the moves, hands or games of some exports as CSV."""

import csv
from collections.abc import Iterable, Sequence
from functools import partial
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import click

from rummy_cli import tables, verdict
from rummy_cli.bundles import Piece, on_all_cores, pieces_of
from rummy_game.events import HandDealt
from rummy_game.game import LOCAL
from rummy_proof.audit import audit
from rummy_proof.chain.export import Export, Unreadable, is_a_tournament, read_export


class _Rows(NamedTuple):
    verdict: str
    trouble: str = ""
    game: str = ""
    by_hand: Sequence[str] = ()
    """The CSV for each finished hand. In the table of games, only the last hand has any."""
    rulings: int = 0


def tabulate(paths: Sequence[Path], of: str) -> int:
    """Returns the exit code. A game that is in several files is told once, as far as any has it."""
    verdicts, hands_told, outcomes = {"sound"}, dict[str, int](), dict[str, tuple[int, int, str]]()
    click.echo(tables.COLUMNS[of])
    for source, rows in on_all_cores(partial(_rows, of), pieces_of(paths), "Tabulating"):
        verdicts.add(rows.verdict)
        if rows.trouble:
            click.echo(f"Left out {source}, which is {rows.verdict}: {rows.trouble}", err=True)
        if of == "games" and rows.by_hand:
            # A later file may have more of the game, or a newer ruling on it.
            outcome = len(rows.by_hand), rows.rulings, rows.by_hand[-1]
            outcomes[rows.game] = max(outcomes.get(rows.game, outcome), outcome)
        elif new := rows.by_hand[hands_told.get(rows.game, 0) :]:
            hands_told[rows.game] = len(rows.by_hand)
            click.echo("".join(new), nl=False)
    click.echo("".join(text for *_, text in outcomes.values()), nl=False)
    return verdict.worst(verdicts)


def _rows(of: str, piece: Piece) -> _Rows:
    """The signer need not be trusted. A tournament's own document has no hands."""
    try:
        if is_a_tournament(value := piece.parsed()):
            return _Rows("sound")
        report, hands = audit(export := read_export(value))
    except Unreadable as error:
        return _Rows("unreadable", f"{str(error).rstrip('.')}.")
    if report.findings:
        return _Rows("faulty", f"game {report.game}. {verdict.first_finding(report)}")
    game = _key_of(export)
    if of == "games":
        ruled = report.rulings[-1].effect if report.rulings else None
        by_hand = [tables.games(game, x, ruled) if x is hands[-1] else () for x in hands]
    else:
        by_hand = [(tables.moves if of == "moves" else tables.hands)(game, x) for x in hands]
    return _Rows("sound", "", game, list(map(_as_csv, by_hand)), len(report.rulings))


def _key_of(export: Export) -> str:
    """A game's cards follow from its id, so an arena's games on one deal share theirs.

    The hash of the first deal covers the seating and the time, and a part of the game has it too.
    """
    if export.game.startswith(LOCAL):
        deals = (each.hash for each in export.records if isinstance(each.event, HandDealt))
        return f"{export.game}-{next(deals, '')[:8]}"
    return tables.as_text(export.game)


def _as_csv(rows: Iterable[tables.Row]) -> str:
    csv.writer(text := StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()
