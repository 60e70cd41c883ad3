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
    partly = f"checked through event {report.verified_through}"
    partly = partly if report.verified_through else "with no hand checked to its end"
    click.echo(
        f"{verdict}: game {report.game}, {'checked to its end' if report.complete else partly}."
    )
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
