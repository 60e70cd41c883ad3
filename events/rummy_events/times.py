"""Moments as the ledger writes them: UTC, to the millisecond, so that text order is time order."""

from datetime import UTC, datetime, timedelta
from typing import TypeAlias

Moment: TypeAlias = str


def now() -> Moment:
    return _write(datetime.now(UTC))


def later(moment: Moment, seconds: float) -> Moment:
    return _write(datetime.fromisoformat(moment) + timedelta(seconds=seconds))


def epoch_seconds(moment: Moment) -> float:
    return datetime.fromisoformat(moment).timestamp()


def _write(moment: datetime) -> Moment:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
