"""Making each of a tournament's decisions again, and comparing every event.

The referee has no rules of its own. It asks those that ran the tournament.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import Final, NamedTuple

from msgspec.structs import asdict

from rummy_proof import times
from rummy_proof.chain.records import canonical
from rummy_proof.tournament_audit.export import TournamentExport, TournamentRecord
from rummy_proof.tournament_audit.report import Code, TournamentFinding
from rummy_refusals import Refusal
from rummy_tournament import due
from rummy_tournament.events import Event
from rummy_tournament.evolve import begin, evolve
from rummy_tournament.replay import decide_again
from rummy_tournament.state import Tournament

_BY_EVENT: Final[dict[str, Code]] = {
    "tournament_started": "wrong_pairing",
    "round_paired": "wrong_pairing",
    "game_set": "wrong_pairing",
    "game_recorded": "wrong_score",
    "table_missed": "wrong_score",
    "table_scored": "wrong_score",
}
_LONGEST_VALUE: Final = 200


class Step(NamedTuple):
    record: TournamentRecord
    before: Tournament
    after: Tournament


class Departure(Exception):
    """The record departs from the rules, so nothing after it can be checked."""

    def __init__(self, seq: int, code: Code, detail: str) -> None:
        self.finding = TournamentFinding(seq, code, detail)


def replay(export: TournamentExport) -> Iterator[Step]:
    """Yield each event of each batch that passes. Raises `Departure` at the first that fails."""
    state = None
    for _, records in groupby(export.records, attrgetter("last")):
        _check_batch(state, batch := list(records))
        for record in batch:
            before = state
            state = (
                evolve(state, record.event, record.at) if state else begin(export.id, record.event)
            )
            yield Step(record, before or state, state)


def difference(right: object, given: object) -> str:
    """Name the first field in which two values of one struct differ."""
    wanted, found = asdict(right), asdict(given)  # type: ignore[arg-type]
    name = next(name for name in wanted if wanted[name] != found[name])
    label, one, other = name.replace("_", " "), found[name], wanted[name]
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        index = next(n for n in range(len(one)) if one[n] != other[n])
        label, one, other = f"{label}[{index}]", one[index], other[index]
    return f"{label} as {_shown(one)}, where it should be {_shown(other)}"


def _check_batch(state: Tournament | None, batch: Sequence[TournamentRecord]) -> None:
    first, given = batch[0], [record.event for record in batch]
    if any(record.at != first.at for record in batch):
        raise Departure(first.seq, "illegal_move", "The events of one batch share one time.")
    try:
        right = decide_again(state, given)
    except Refusal as refusal:
        detail = f"The rules allow no {first.event.type} here. {refusal.detail[:300]}"
        raise Departure(first.seq, "illegal_move", detail) from None
    except (LookupError, ValueError, TypeError):
        # The rules take a summary, a ruling and a time as given, and a forged one may be nonsense.
        detail = f"This {first.event.type} holds values that no tournament can have."
        raise Departure(first.seq, "illegal_move", detail) from None
    for seq, (expected, found) in enumerate(zip_longest(right, given), first.seq):
        if expected != found:
            code = _BY_EVENT.get((expected or found).type, "illegal_move")
            raise Departure(seq, code, _mismatch(seq, expected, found))
    if state and getattr(first.event, "by", None) == "clock":
        _check_clock(state, first)


def _check_clock(state: Tournament, record: TournamentRecord) -> None:
    deadline = due.next_round(state)
    if not deadline or times.respell(deadline.since) != deadline.since or not deadline.since:
        raise Departure(record.seq, "illegal_move", "No time was set for the clock to act.")
    if record.at < (limit := times.later(*deadline)):
        detail = f"The clock acted at {record.at}, but the round was not due until {limit}."
        raise Departure(record.seq, "early_clock", detail)


def _mismatch(seq: int, expected: Event | None, found: Event | None) -> str:
    if found and expected and found.type == expected.type:
        return f"Event {seq} ({found.type}) records {difference(expected, found)}."
    stands = f"Event {seq} is {found.type}" if found else f"The batch ends before event {seq}"
    return f"{stands}, but the rules give {expected.type if expected else 'nothing'} here."


def _shown(value: object) -> str:
    text = canonical(value).decode().replace('"', "").replace(",", ", ")
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
