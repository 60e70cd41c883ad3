"""The export file: reading it, and checking its chain."""

import re
from typing import Annotated, Any, Final, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rummy_events import times
from rummy_events.chain.findings import Fault, Finding
from rummy_events.chain.receipts import Receipt
from rummy_events.chain.records import GENESIS, Record, canonical, hash_of
from rummy_game.events import EVENT_TYPES, FORMAT, NOTHING, GameCreated
from rummy_game.refusals import Refusal
from rummy_game.rulesets import pinned_by

FILE_FORMATS: Final = {number: f"rummy-game/{number}" for number in range(1, FORMAT + 1)}
"""By the game's format. No hash covers this label, so a check goes by `game_created` alone."""

FILE_FORMAT: Final = FILE_FORMATS[FORMAT]

# The longest game of plain seats is under 64 MB as the server writes it: see docs/ledger.md.
MAX_UPLOAD_BYTES: Final = 64 * 1024 * 1024

# Printable ASCII with no escapes: all that an event ever holds, and safe on any terminal.
_PLAIN: Final = re.compile(rb"[ -\[\]-~]*")

_GameId: TypeAlias = Annotated[str, Meta(pattern=r"^[\w.-]{1,64}\Z")]


class Unreadable(Exception):
    """Not an export that this release can judge. The text names the cause."""

    hashes_alone: "Export | None" = None
    """Whoever rewrites a game must not escape its receipts by making it unreadable too."""


class _Event(Struct, frozen=True):
    game: _GameId
    seq: int
    last: int
    at: str
    type: str
    data: Any
    prev: str
    hash: str


class _File(Struct, frozen=True):
    events: Annotated[list[_Event], Meta(min_length=1)]
    receipt: Receipt | None = None


class Export(NamedTuple):
    game: str
    hashes: list[str]
    """Of every event in the file, as the file gives them."""
    records: list[Record]
    """The whole batches before the first break in the chain, with no private parts."""
    seeds: dict[int, str]
    """By hand, wherever they stand: the commitment vouches for a seed, not the chain."""
    broken: Finding | None
    receipt: Receipt | None
    is_all: bool = False
    """Whether it is known to be all that the server has, so that no receipt can be newer."""


def read_export(value: Any) -> Export:
    if not isinstance(value, dict) or value.get("format") not in FILE_FORMATS.values():
        raise Unreadable(_what_it_is(value))
    try:
        file = msgspec.convert(value, _File)
    except msgspec.ValidationError as error:
        raise Unreadable(f"{error}"[:300]) from None
    records: list[Record] = []
    broken, hashes = None, [event.hash for event in file.events]
    try:
        for place, event in enumerate(file.events, 1):
            records.append(_link(place, event, records[-1] if records else None))
        if records[-1].last != len(records):
            raise Fault(len(records) + 1, "broken_chain", "The file stops in the middle of a move.")
    except Fault as fault:
        broken = fault.finding
    except Unreadable as error:
        error.hashes_alone = Export(file.events[0].game, hashes, [], {}, None, file.receipt)
        raise
    whole = [record for record in records if record.last <= len(records)]
    return Export(file.events[0].game, hashes, whole, _seeds(file.events), broken, file.receipt)


def read_event(value: Any, before: Record | None) -> Record:
    """One more event, for a reader who follows a game. Raises `Fault` if it breaks the chain."""
    seq = before.seq + 1 if before else 1
    try:
        event = msgspec.convert(value, _Event)
    except msgspec.ValidationError as error:
        raise Fault(seq, "broken_chain", f"Event {seq} is not an event: {error}") from None
    return _link(seq, event, before)


def _what_it_is(value: Any) -> str:
    if isinstance(value, dict) and isinstance(value.get("detail"), str):
        return f"this is an error from the server, not an export: {value['detail'][:200]!a}"
    if isinstance(value, dict) and isinstance(value.get("format"), str):
        return f"its format is {value['format'][:40]!a}, and this release reads up to {FILE_FORMAT}"
    return f'it has no "format": "{FILE_FORMAT}". GET /v1/games/ID/export gives an export'


def _link(seq: int, event: _Event, before: Record | None) -> Record:
    data, event = canonical(event.data), replace(event, at=times.respell(event.at))
    if flaw := _flaw(seq, event, data, before):
        raise Fault(seq, "broken_chain", flaw)
    if event.type not in EVENT_TYPES:
        raise Unreadable(f"event {seq} is a {event.type[:40]!a}, which this release does not know")
    if not _PLAIN.fullmatch(data):
        raise Unreadable(f"event {seq} holds text that is not plain ASCII")
    try:
        typed = msgspec.convert(event.data, EVENT_TYPES[event.type])
        if isinstance(typed, GameCreated):
            if typed.format not in FILE_FORMATS:
                raise Unreadable(f"its events are in format {typed.format}, not 1 to {FORMAT}")
            pinned_by(typed)
    except (msgspec.ValidationError, Refusal) as error:
        raise Unreadable(f"event {seq} ({event.type}): {error}"[:300].rstrip(".")) from None
    prev, digest = event.prev, event.hash
    return Record(event.game, seq, event.last, event.at, data, prev, digest, typed, NOTHING)


def _flaw(seq: int, event: _Event, data: bytes, before: Record | None) -> str | None:
    if event.seq != seq:
        return f"Event {seq} should stand here, but the file has event {event.seq}."
    if event.hash != hash_of(event.game, seq, event.last, event.at, event.type, data, event.prev):
        return f"Event {seq} does not match its hash: it was changed after it was written."
    if event.prev != (before.hash if before else GENESIS):
        return f"Event {seq} does not follow from the event before it."
    if before and event.game != before.game:
        return f"Event {seq} belongs to another game."
    if not event.at or (before and event.at < before.at):
        return f"The time of event {seq} is not valid, or is earlier than the one before."
    if event.last < seq or (before and before.last >= seq and event.last != before.last):
        return f"Event {seq} does not fit the batch of events that it stands in."
    return None


def _seeds(events: list[_Event]) -> dict[int, str]:
    seeds: dict[int, str] = {}
    for event in events:
        match event.data:
            case {"hand": int(hand), "seed": str(seed)}:
                seeds.setdefault(hand, seed)
    return seeds
