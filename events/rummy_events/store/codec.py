"""Format 1 of a stream entry. It omits game, seq and prev, which follow from its position."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Final, TypeAlias

import msgspec

from rummy_events.store.errors import DamagedGame
from rummy_game.events import EVENT_TYPES, NOTHING, Event, GameCreated, Private
from rummy_game.rulesets import pinned_by
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import GENESIS, Record, hash_of
from rummy_proof.json_text import read_json
from rummy_refusals import TooNew

Entry: TypeAlias = tuple[bytes, Mapping[bytes, bytes]]

_FIELDS: Final = (b"type", b"data", b"private", b"at", b"last", b"hash")
_READ_DATA: Final = {name: msgspec.json.Decoder(kind).decode for name, kind in EVENT_TYPES.items()}
_READ_PRIVATE: Final = msgspec.json.Decoder(Private).decode


def encode(record: GameRecord) -> tuple[str, bytes, bytes, str, int, bytes]:
    """An entry's type, data, private, at, last and hash, as `append.lua` takes them."""
    private = b"" if record.private == NOTHING else msgspec.json.encode(record.private)
    digest = bytes.fromhex(record.hash)
    return record.event.type, record.data, private, record.at, record.last, digest


def entry_of(record: GameRecord) -> list[bytes]:
    """The id, fields and values that `append.lua` writes."""
    values = (each if isinstance(each, bytes) else str(each).encode() for each in encode(record))
    return [b"%d-0" % record.seq, *chain.from_iterable(zip(_FIELDS, values, strict=True))]


def stored_hash(entry: Entry) -> str:
    return entry[1].get(b"hash", b"").hex()


def decode(game: str, entries: Iterable[Entry], *, after: int, prev: str) -> Iterator[GameRecord]:
    """Read the entries that follow event `after`. Each hash is checked; none is skipped."""
    for seq, (entry_id, fields) in enumerate(entries, after + 1):
        if entry_id != b"%d-0" % seq:
            raise DamagedGame(game, seq, "is missing")
        try:
            kind, data, hidden = fields[b"type"].decode(), fields[b"data"], fields[b"private"]
            at, last, digest = fields[b"at"].decode(), int(fields[b"last"]), fields[b"hash"].hex()
            if digest != hash_of(game, seq, last, at, kind, data, prev):
                raise DamagedGame(game, seq, "does not match its hash")
            event = read_event(kind, data)
            private = _READ_PRIVATE(hidden) if hidden else NOTHING
        except (KeyError, ValueError) as error:
            raise DamagedGame(game, seq, "cannot be read") from error
        yield Record(game, seq, last, at, data, prev, digest, event, private)
        prev = digest


def read_event(kind: str, data: bytes) -> Event:
    """Decode an event, or raise `TooNew`.

    A server wrote this event, so one that cannot be decoded comes from a newer release.
    """
    try:
        event: Event = _READ_DATA[kind](data)
    except (KeyError, msgspec.ValidationError):
        raise TooNew(f"a kind of {kind[:40]!a} event") from None
    if isinstance(event, GameCreated):
        pinned_by(event)
    return event


def as_found(game: str, entries: Iterable[Entry]) -> Iterator[dict[str, object]]:
    """The public part of each entry, unchecked, so that the auditor can report any fault."""
    prev = GENESIS
    for entry in entries:
        entry_id, fields = entry
        try:
            last, data = int(fields[b"last"]), read_json(fields[b"data"])
        except (KeyError, ValueError):
            last, data = 0, {}
        yield {
            "game": game,
            "seq": int(entry_id.partition(b"-")[0]),
            "last": last,
            "at": fields.get(b"at", b"").decode(errors="replace"),
            "type": fields.get(b"type", b"").decode(errors="replace"),
            "data": data,
            "prev": prev,
            "hash": (prev := stored_hash(entry)),
        }
