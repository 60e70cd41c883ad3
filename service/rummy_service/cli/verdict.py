"""An audit's report on the terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

import click

from rummy_events.audit.claims import named
from rummy_events.audit.report import Report

EXIT_CODES: Final = {"sound": 0, "faulty": 1, "unauthenticated": 3}

WHERE_TO_GET_THE_KEY: Final = (
    "No trusted key signed this file, and anyone can invent a consistent game. "
    "Get the server's public key from its /v1/keys, and pass it with --key."
)

_COLOURS: Final = {"sound": "green", "faulty": "red", "unauthenticated": "yellow"}
_CLAIMS: Final = {
    "deal": "that the deals were fair",
    "movers": "who moved",
    "bots": "that the bots played fairly",
}


@contextmanager
def progress() -> Iterator[Callable[[float], None]]:
    """On standard error, and only once an audit has taken a second. A log gets a line a second."""
    started = time.monotonic()
    due, is_terminal = started + 1, sys.stderr.isatty()

    def show(share: float) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + (0.1 if is_terminal else 1)
            click.echo(f"Checking: {share:.0%}" + "\r" * is_terminal, err=True, nl=not is_terminal)

    yield show
    if is_terminal and due > started + 1:
        click.echo(" " * len("Checking: 100%") + "\r", err=True, nl=False)


def show_report(report: Report) -> None:
    verdict = click.style(report.verdict.upper(), fg=_COLOURS[report.verdict], bold=True)
    partly = f"checked through event {report.verified_through}"
    partly = partly if report.verified_through else "with no hand checked to its end"
    click.echo(
        f"{verdict}: game {report.game}, {'checked to its end' if report.complete else partly}."
    )
    if report.unchecked_bots:
        click.secho(f"But moves by {named(report.unchecked_bots)} were not checked.", fg="yellow")
    if report.verdict == "sound" and (unproved := _unproved(report)):
        click.secho(f"But the record does not prove {unproved}: see below.", fg="yellow")
    if skipped := sum(
        each.standing not in ("confirmed", "contradicted") for each in report.receipts
    ):
        click.secho(
            f"But {skipped} of your receipts could not be compared: see below.", fg="yellow"
        )
    show_findings(report)
    for answer in report.answers:
        click.echo(f"\n{click.style(answer.question, bold=True)}\n  {answer.answer}")
    if report.unchecked:
        click.secho("\nNot checked", bold=True)
        for note in report.unchecked:
            click.echo(f"  {note}")


def show_findings(report: Report) -> None:
    for finding in report.findings:
        where = click.style(f"Event {finding.seq}, {finding.code}:", fg="red")
        click.echo(f"  {where} {finding.detail}")


def _unproved(report: Report) -> str:
    topics = (each.topic for each in report.answers if not each.ok and each.topic in _CLAIMS)
    return ", nor ".join(_CLAIMS[topic] for topic in topics)
