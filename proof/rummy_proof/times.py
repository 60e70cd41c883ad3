"""Moments as the ledger writes them: UTC, to the millisecond, so that text order is time order."""

import time
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import TypeAlias

Moment: TypeAlias = str

_EPOCH = datetime.fromtimestamp(0, UTC)


def now() -> Moment:
    seconds, milliseconds = divmod(int(time.time() * 1000), 1000)
    return f"{from_epoch(seconds)[:-4]}{milliseconds:03}Z"


# Cached, because every view and every move asks for the turn's deadline.
@lru_cache(maxsize=4096)
def later(moment: Moment, seconds: float) -> Moment:
    return _write(datetime.fromisoformat(moment) + timedelta(seconds=seconds))


def epoch_seconds(moment: Moment) -> float:
    return datetime.fromisoformat(moment).timestamp()


@lru_cache(maxsize=16)
def from_epoch(seconds: float) -> Moment:
    return _write(datetime.fromtimestamp(seconds, UTC))


def epoch_milliseconds(moment: Moment) -> int:
    return round(epoch_seconds(moment) * 1000)


def from_milliseconds(milliseconds: int) -> Moment:
    return _write(_EPOCH + timedelta(milliseconds=milliseconds))


def respell(text: str) -> Moment:
    """The ledger's spelling of the same instant, or "" if it has none.

    Programs that recognise dates, such as PowerShell, rewrite them when they save JSON.
    """
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return ""
    is_valid = moment.tzinfo and not moment.microsecond % 1000 and 1000 <= moment.year < 3000
    return _write(moment.astimezone(UTC)) if is_valid else ""


def _write(moment: datetime) -> Moment:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
