"""An audit's report on the terminal."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Final

import click

from rummy_cli.progress import ticker
from rummy_cli.splitting import Source
from rummy_proof.audit import rulings
from rummy_proof.audit.claims import named
from rummy_proof.audit.report import Report
from rummy_proof.tournament_audit import TournamentReport

EXIT_CODES: Final = {
    "faulty": 1,
    "unreadable": 2,
    "unauthenticated": 3,
    "incomplete": 4,
    "sound": 0,
}
"""The exit code of each verdict, with the worst verdict first."""

WHERE_TO_GET_THE_KEY: Final = (
    "No trusted key signed this file, and anyone can invent a consistent game. "
    "Get the server's public key from its /v1/keys, and pass it with --key."
)

_COLOURS: Final = {
    "sound": "green",
    "faulty": "red",
    "unauthenticated": "yellow",
    "incomplete": "yellow",
}
CLAIMS: Final = {
    "deal": "that the deals were fair",
    "moves": "that the clock waited",
    "movers": "who moved or ended the game",
    "bots": "that the bots played fairly",
}


@contextmanager
def progress() -> Iterator[Callable[[float], None]]:
    with ticker() as show:
        yield lambda share: show(f"Checking: {share:.0%}")


def worst(verdicts: Container[str]) -> int:
    return next(code for verdict, code in EXIT_CODES.items() if verdict in verdicts)


def in_a_line(source: Source, result: Report | str) -> str:
    """One export's verdict on one line. `result` is its report, or why it could not be read."""
    if isinstance(result, str):
        return f"{click.style('UNREADABLE', fg='red', bold=True)}: {source}: {result.rstrip('.')}."
    more = [f"In {source}.", first_finding(result)] if result.findings else _caveats(result, "")
    return " ".join([_headline(result), *more])


def first_finding(report: Report | TournamentReport) -> str:
    finding = report.findings[0]
    return f"Event {finding.seq}, {finding.code}: {finding.detail}"


def show_report(report: Report, warnings: Iterable[str] = ()) -> None:
    click.echo("\n".join([_headline(report), *warnings]))
    if report.logged is not None:
        click.echo(f"It is in the server's public log, at index {report.logged}.")
    for caveat in _caveats(report, ": see below"):
        click.secho(caveat, fg="yellow")
    show_findings(report)
    for answer in report.answers:
        click.echo(f"\n{click.style(answer.question, bold=True)}\n  {answer.answer}")
    show_list("Not checked", [x for x in report.unchecked if x != rulings.in_words(report.rulings)])


def show_list(title: str, lines: Sequence[str]) -> None:
    if lines:
        click.secho(f"\n{title}", bold=True)
        click.echo("\n".join(f"  {line}" for line in lines))


def show_findings(report: Report | TournamentReport) -> None:
    for finding in report.findings:
        where = click.style(f"Event {finding.seq}, {finding.code}:", fg="red")
        click.echo(f"  {where} {finding.detail}")


def label(verdict: str) -> str:
    return click.style(verdict.upper(), fg=_COLOURS[verdict], bold=True)


def _headline(report: Report) -> str:
    verdict = label(report.verdict)
    partly = f"checked through event {report.verified_through}"
    partly = partly if report.verified_through else "with no hand checked to its end"
    return f"{verdict}: game {report.game}, {'checked to its end' if report.complete else partly}."


def _caveats(report: Report, pointer: str) -> Iterator[str]:
    if report.unchecked_bots:
        yield f"But moves by {named(report.unchecked_bots)} were not checked."
    if report.verdict in ("sound", "incomplete") and (unproved := _unproved(report)):
        yield f"But the record does not prove {unproved}{pointer}."
    if newer := [each.seq for each in report.receipts if each.standing == "newer"]:
        yield (
            f"Your receipt is for event {max(newer)}, and this file stops before it. Export the "
            "game again. If it still stops there, open a dispute."
        )
    if skipped := sum(each.standing in ("untrusted", "forged") for each in report.receipts):
        yield f"But {skipped} of your receipts could not be compared{pointer}."
    if ruled := rulings.in_words(report.rulings):
        yield ruled


def _unproved(report: Report) -> str:
    if not report.verified_through:
        return "anything about the play"
    topics = (each.topic for each in report.answers if not each.ok and each.topic in CLAIMS)
    return ", nor ".join(CLAIMS[topic] for topic in topics)
