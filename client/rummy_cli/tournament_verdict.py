"""The report on a tournament, on the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

import click

from rummy_cli import verdict
from rummy_cli.splitting import Source
from rummy_proof.tournament_audit import TournamentReport

_LONGEST_ID: Final = 64


def in_a_line(source: Source, report: TournamentReport) -> str:
    more = [f"In {source}.", verdict.first_finding(report)] if report.findings else _caveats(report)
    why = report.unchecked[:1] if report.verdict == "incomplete" else []
    return " ".join([_headline(report), *why, *more])


def show_report(report: TournamentReport, warnings: Iterable[str] = ()) -> None:
    click.echo("\n".join([_headline(report), *warnings]))
    if report.logged is not None:
        click.echo(f"It is in the server's public log, at index {report.logged}.")
    verdict.show_findings(report)
    for caveat in () if report.findings else _caveats(report):
        click.secho(caveat, fg="yellow")
    verdict.show_list("Standings" if report.complete else "Standings so far", list(_table(report)))
    verdict.show_list("On the server's word", [each.detail for each in report.on_trust])
    verdict.show_list("Not checked", report.unchecked)


def _headline(report: TournamentReport) -> str:
    how_far = "checked to its end" if report.complete else None
    how_far = how_far or f"checked through event {report.verified_through}"
    games = f"{len(report.games):,} game{'s' * (len(report.games) != 1)}"
    return (
        f"{verdict.label(report.verdict)}: tournament {report.tournament} and {games}, {how_far}."
    )


def _caveats(report: TournamentReport) -> Iterator[str]:
    if report.status == "open":
        yield "It has not started."
    elif not report.complete:
        yield f"It is still in progress, in round {report.round}, so the standings may change."
    elif report.status == "cancelled":
        yield "It was cancelled."
    counts = Counter(topic for game in report.games for topic in game.unproved)
    for topic, count in counts.items():
        yield f"But in {count:,} of its games, the record does not prove {verdict.CLAIMS[topic]}."
    if newer := [each.seq for each in report.receipts if each.standing == "newer"]:
        yield f"Your receipt is for event {max(newer)}, and this file stops before it."
    if skipped := sum(each.standing in ("untrusted", "forged") for each in report.receipts):
        yield f"But {skipped} of your receipts could not be compared."


def _table(report: TournamentReport) -> Iterator[str]:
    is_knockout = any(each.reached is not None for each in report.standings)
    titles = [
        "Rank",
        "Entry",
        *["Reached"] * is_knockout,
        "Points",
        "Opponents",
        "Forfeits",
        "Margin",
    ]
    if report.standings:
        yield "  ".join([*titles, "Players"])
    for x in report.standings:
        points = f"{round(x.points, 2):g}", f"{round(x.opponents, 2):g}"
        figures = x.rank, x.entry, *[x.reached] * is_knockout, *points, x.forfeits, x.margin
        cells = (str(each).rjust(len(title)) for each, title in zip(figures, titles, strict=True))
        players = " ".join(player[:_LONGEST_ID] for player in x.players)
        yield "  ".join([*cells, players + " (champion)" * (x.entry == report.champion)])
