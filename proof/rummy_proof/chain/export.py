"""The export file: reading it, and checking its chain."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Final, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rummy_game.events import EVENT_TYPES, FORMAT, NOTHING, GameCancelled, GameCreated, GameEnded
from rummy_game.rulesets import pinned_by
from rummy_proof import times
from rummy_proof.chain.findings import Fault, Finding
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.receipts import Receipt
from rummy_proof.chain.records import GENESIS, Record, canonical, hash_of
from rummy_refusals import Refusal

FILE_FORMATS: Final = {number: f"rummy-game/{number}" for number in range(1, FORMAT + 1)}
"""The file's label for each game format. No hash covers it, so checks go by `game_created`."""

FILE_FORMAT: Final = FILE_FORMATS[FORMAT]
TOURNAMENT_FORMAT: Final = "rummy-tournament/1"
IS_A_TOURNAMENT: Final = (
    "it is a tournament's export, and this takes one game's. Each later line of the file is a "
    "game, and `rummy verify` checks the whole of it"
)

# The longest game of plain seats is under 64 MB as the server writes it: see docs/ledger.md.
MAX_UPLOAD_BYTES: Final = 64 * 1024 * 1024

# Printable ASCII with no escapes: all that an event ever holds, and safe on any terminal.
_PLAIN: Final = re.compile(rb"[ -\[\]-~]*")

_GameId: TypeAlias = Annotated[str, Meta(pattern=r"^[\w.-]{1,64}\Z")]


class Unreadable(Exception):
    """Not an export that this release can judge. The text names the cause."""

    hashes_alone: "Export | None" = None
    """The file's hashes, to compare with receipts. Otherwise whoever rewrites a game could escape
    its receipts by also making it unreadable."""


class NotPlainText(Unreadable):
    """An event holds text that no release writes."""


class Envelope(Struct, frozen=True):
    """An event as a file has it."""

    game: _GameId
    seq: int
    last: int
    at: str
    type: str
    data: Any
    prev: str
    hash: str


class _File(Struct, frozen=True):
    events: Annotated[list[Any], Meta(min_length=1)]
    receipt: Receipt | None = None


class Export(NamedTuple):
    game: str
    hashes: list[str]
    """The hash of every event in the file, as the file gives it."""
    records: list[GameRecord]
    """The whole batches before the first break in the chain, with no private parts."""
    seeds: dict[int, str]
    """The seeds by hand, even those after a break. The commitment proves a seed, not the chain."""
    broken: Finding | None
    receipt: Receipt | None
    is_all: bool = False
    """Whether it is known to be all that the server has, so that no receipt can be newer."""
    log: Any = None
    """The file's `log`, unchecked. A wrong one is a finding, and does not make it unreadable."""
    rulings: Any = None
    """The file's `rulings`, unchecked."""

    @property
    def has_ended(self) -> bool:
        last = self.records[-1].event if self.records and not self.broken else None
        return isinstance(last, GameEnded | GameCancelled)


class Reading:
    """Reads an export one event at a time. Errors are held back until `export` is called."""

    envelope: type[Envelope] = Envelope

    def __init__(self) -> None:
        self.game = ""
        self.hashes: list[str] = []
        self._seeds: dict[int, str] = {}
        self._last: GameRecord | None = None
        self._trouble: Fault | Unreadable | None = None
        self._misshapen = ""

    def add(self, value: Any) -> GameRecord | None:
        """Read the next event. Returns its record, or None once any event has failed."""
        try:
            event = msgspec.convert(value, self.envelope)
        except msgspec.ValidationError as error:
            what, _, where = str(error).partition(" - at `$")
            told = f"{what[:200]} - at `$.events[{len(self.hashes)}]{where or '`'}"
            self._misshapen = self._misshapen or told
            return None
        self.game = self.game or event.game
        self.hashes.append(event.hash)
        match event.data:
            case {"hand": int(hand), "seed": str(seed)}:
                self._seeds.setdefault(hand, seed)
        if self._trouble or self._misshapen:
            return None
        try:
            self._last = _link(len(self.hashes), event, self._last, self.decode)
        except (Fault, Unreadable) as trouble:
            self._trouble = trouble
            return None
        return self._last

    @staticmethod
    def decode(event: Envelope) -> Any:
        """The typed event, or None if this release does not know its type."""
        if event.type not in EVENT_TYPES:
            return None
        typed = msgspec.convert(event.data, EVENT_TYPES[event.type])
        if isinstance(typed, GameCreated):
            if typed.format not in FILE_FORMATS:
                raise Unreadable(f"its events are in format {typed.format}, not 1 to {FORMAT}")
            pinned_by(typed)
        return typed

    def export(self, records: list[GameRecord], receipt: Receipt | None) -> Export:
        """`records` are those that `add` gave."""
        trouble = self._trouble
        if self._misshapen:
            raise Unreadable(self._misshapen)
        if isinstance(trouble, Unreadable):
            trouble.hashes_alone = Export(self.game, self.hashes, [], {}, None, receipt)
            raise trouble
        if not trouble and self._last and self._last.last != self._last.seq:
            detail = "The file stops in the middle of a move."
            trouble = Fault(self._last.seq + 1, "broken_chain", detail)
        whole = [record for record in records if record.last <= len(records)]
        broken = trouble.finding if trouble else None
        return Export(self.game, self.hashes, whole, self._seeds, broken, receipt)


def read_export(value: Any) -> Export:
    receipt = receipt_of(value)
    export = read_events(value["events"], receipt)
    return export._replace(log=value.get("log"), rulings=value.get("rulings"))


def receipt_of(value: Any) -> Receipt | None:
    """The file's receipt. This also checks the file's shape, except for what its events hold."""
    if not isinstance(value, dict) or value.get("format") not in FILE_FORMATS.values():
        raise Unreadable(_what_it_is(value))
    return receipt_beside_events(value)


def receipt_beside_events(value: Any) -> Receipt | None:
    try:
        return msgspec.convert(value, _File).receipt
    except msgspec.ValidationError as error:
        raise Unreadable(f"{error}"[:300]) from None


def read_events(events: Iterable[Any], receipt: Receipt | None) -> Export:
    reading = Reading()
    return reading.export(list(filter(None, map(reading.add, events))), receipt)


def read_event(value: Any, before: GameRecord | None) -> GameRecord:
    """Read the next event of a live game. Raises `Fault` if it breaks the chain."""
    seq = before.seq + 1 if before else 1
    try:
        event = msgspec.convert(value, Envelope)
    except msgspec.ValidationError as error:
        raise Fault(seq, "broken_chain", f"Event {seq} is not an event: {error}") from None
    return _link(seq, event, before, Reading.decode)


def is_a_tournament(value: Any) -> bool:
    """Whether it is the first document of a tournament's export, from any release."""
    label = value.get("format") if isinstance(value, dict) else None
    return isinstance(label, str) and label.startswith("rummy-tournament/")


def _what_it_is(value: Any) -> str:
    if is_a_tournament(value):
        return IS_A_TOURNAMENT
    if isinstance(value, dict) and isinstance(value.get("detail"), str):
        return f"this is an error from the server, not an export: {value['detail'][:200]!a}"
    if isinstance(value, dict) and isinstance(value.get("format"), str):
        return f"its format is {value['format'][:40]!a}, and this release reads up to {FILE_FORMAT}"
    return f'it has no "format": "{FILE_FORMAT}". GET /v1/games/ID/export gives an export'


def _link(
    seq: int, event: Envelope, before: GameRecord | None, decode: Callable[[Envelope], Any]
) -> GameRecord:
    data, event = canonical(event.data), replace(event, at=times.respell(event.at))
    if flaw := _flaw(seq, event, data, before):
        raise Fault(seq, "broken_chain", flaw)
    if not _PLAIN.fullmatch(data):
        raise NotPlainText(f"event {seq} holds text that is not plain ASCII")
    try:
        typed = decode(event)
    except (msgspec.ValidationError, Refusal) as error:
        raise Unreadable(f"event {seq} ({event.type}): {error}"[:300].rstrip(".")) from None
    if typed is None:
        raise Unreadable(f"event {seq} is a {event.type[:40]!a}, which this release does not know")
    # Share the previous record's strings to save memory, since a game may have 200,000 events.
    game, prev = (before.stream, before.hash) if before else (event.game, event.prev)
    return Record(game, seq, event.last, event.at, data, prev, event.hash, typed, NOTHING)


def _flaw(seq: int, event: Envelope, data: bytes, before: GameRecord | None) -> str | None:
    if event.seq != seq:
        return f"Event {seq} should stand here, but the file has event {event.seq}."
    if event.hash != hash_of(event.game, seq, event.last, event.at, event.type, data, event.prev):
        return f"Event {seq} does not match its hash: it was changed after it was written."
    if event.prev != (before.hash if before else GENESIS):
        return f"Event {seq} does not follow from the event before it."
    if before and event.game != before.stream:
        return f"Event {seq} belongs to another game."
    if not event.at or (before and event.at < before.at):
        return f"The time of event {seq} is not valid, or is earlier than the one before."
    if event.last < seq or (before and before.last >= seq and event.last != before.last):
        return f"Event {seq} does not fit the batch of events that it stands in."
    return None
