"""An audit's report on the terminal."""

from typing import Final

import click

from rummy_events.audit.report import Report

EXIT_CODES: Final = {"sound": 0, "faulty": 1, "unauthenticated": 3}

WHERE_TO_GET_THE_KEY: Final = (
    "No trusted key signed this file, and anyone can invent a consistent game. "
    "Get the server's public key from its /v1/keys, and pass it with --key."
)

_COLOURS: Final = {"sound": "green", "faulty": "red", "unauthenticated": "yellow"}


def show_report(report: Report) -> None:
    verdict = click.style(report.verdict.upper(), fg=_COLOURS[report.verdict], bold=True)
    extent = "to its end" if report.complete else f"through event {report.verified_through}"
    click.echo(f"{verdict}: game {report.game}, checked {extent}.")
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
