"""How a game ended, and what is proved about it."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rummy_game.table import Table
from rummy_proof.audit.report import Report


class Result(Struct, frozen=True):
    """The outcome of a game that is over. A game that failed a check has no result."""

    table: Table
    """Its `status` is `finished` or `cancelled`."""
    seat: int
    report: Report
    new_keys: list[str]
    """Keys that signed receipts, and that the player has yet to trust."""
    events_file: Path
    receipts_file: Path
    changed_keys: list[int]
    """The seats whose player had last used another key against this one. It is no fault: they may
    have a new key, or somebody else may have sat in their name."""

    @property
    def has_won(self) -> bool:
        return self.seat in self.table.winners

    @property
    def is_proved(self) -> bool:
        """Whether the report is sound, and none of its answers rests on the operator's word."""
        return self.report.verdict == "sound" and all(each.ok for each in self.report.answers)


def on_another_device(report: Report) -> Report:
    """Say what the deal's proof rests on, for a device that did not sit down."""
    if not report.fair_for:
        return report
    note = (
        " Another of your devices sat down, and its signed reveal shows that it accepted this "
        "table. Only that device knows whether tables were cancelled on the way to this deal."
    )
    answers = [
        replace(x, answer=x.answer + note) if x.topic == "deal" else x for x in report.answers
    ]
    return replace(report, answers=answers)


def after_cancellations(report: Report, count: int) -> Report:
    """Mark the deal as not proved if `count` tables before it were cancelled after the reveal.

    The auditor cannot do this: one game's record does not show deals that were rejected before it.
    """
    if not (count and report.fair_for):
        return report
    tables = "1 table was" if count == 1 else f"{count} tables were"
    told = (
        f"Not proved. The cards follow from the secret in the record, but before this deal "
        f"{tables} cancelled after you had added to the shuffle. That nobody was choosing among "
        "deals is the operator's word."
    )
    answers = [replace(x, ok=None, answer=told) if x.topic == "deal" else x for x in report.answers]
    return replace(report, fair_for=[], answers=answers)
