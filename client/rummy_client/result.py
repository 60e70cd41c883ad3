"""How a game ended, and what is proved about it."""

from pathlib import Path

from msgspec import Struct

from rummy_events.audit.report import Report
from rummy_game.table import Table


class Result(Struct, frozen=True):
    """There is none for a game that failed a check."""

    table: Table
    """Its `status` is `finished` or `cancelled`."""
    seat: int
    report: Report
    new_keys: list[str]
    """Keys that signed receipts, and that the player has yet to trust."""
    events_file: Path
    receipts_file: Path

    @property
    def has_won(self) -> bool:
        return self.seat in self.table.winners

    @property
    def is_proved(self) -> bool:
        """Whether nothing that the report answers rests on the operator's word."""
        return self.report.verdict == "sound" and all(each.ok for each in self.report.answers)
