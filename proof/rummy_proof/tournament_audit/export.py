"""Reading the first document of a tournament's export, and checking its chain."""

from typing import Annotated, Any, Final, NamedTuple, TypeAlias, cast

import msgspec
from msgspec import Meta

from rummy_proof import times
from rummy_proof.chain.export import (
    TOURNAMENT_FORMAT,
    Envelope,
    Export,
    Reading,
    Unreadable,
    receipt_beside_events,
)
from rummy_proof.chain.records import Record
from rummy_tournament import terms
from rummy_tournament.events import EVENT_TYPES, Event, TournamentCreated

STREAM_PREFIX: Final = "tournament:"
_BY_TYPE: Final = {each.type: each for each in EVENT_TYPES}

TournamentRecord: TypeAlias = Record[Event, Any]


class TournamentExport(NamedTuple):
    chain: Export
    """Its hashes, receipt and proof, in the form that the checks of receipts take."""
    records: list[TournamentRecord]
    """The whole batches before the first break in the chain."""

    @classmethod
    def of(cls, chain: Export) -> "TournamentExport":
        return cls(chain._replace(records=[]), cast("list[TournamentRecord]", chain.records))

    @property
    def id(self) -> str:
        return self.chain.game.removeprefix(STREAM_PREFIX)


class _Envelope(Envelope, frozen=True):
    game: Annotated[str, Meta(pattern=rf"^{STREAM_PREFIX}t[0-9a-f]{{16}}\Z")]


class _Reading(Reading):
    envelope = _Envelope

    @staticmethod
    def decode(event: Envelope) -> Any:
        if event.type not in _BY_TYPE:
            return None
        typed = msgspec.convert(event.data, _BY_TYPE[event.type])
        if isinstance(typed, TournamentCreated):
            terms.check_known(typed)
        return typed


def read_chain(value: dict[str, Any]) -> Export:
    if (label := value["format"]) != TOURNAMENT_FORMAT:
        raise Unreadable(
            f"its format is {label[:40]!a}, and this release reads up to {TOURNAMENT_FORMAT}"
        )
    receipt, reading = receipt_beside_events(value), _Reading()
    match value["events"][0]:
        case {"data": {"starts_at": str(start)} as data}:
            # A program that respells each `at` does the same to this.
            data["starts_at"] = times.respell(start) or start
    records = list(filter(None, map(reading.add, value["events"])))
    return reading.export(records, receipt)._replace(log=value.get("log"))
