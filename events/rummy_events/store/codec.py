"""Format 1 of a stream entry. It omits the stream, seq and prev, which follow from its position."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, Final, TypeAlias

import msgspec

from rummy_events.store.errors import Damaged
from rummy_proof.chain.records import GENESIS, Record, hash_of
from rummy_proof.json_text import read_json

Entry: TypeAlias = tuple[bytes, Mapping[bytes, bytes]]
AnyRecord: TypeAlias = Record[Any, Any]
Read: TypeAlias = Callable[[str, bytes, bytes], tuple[Any, Any]]
"""Takes an entry's type, data and private part. Returns the event, and what it hides."""

_FIELDS: Final = (b"type", b"data", b"private", b"at", b"last", b"hash")


def encode(record: AnyRecord) -> tuple[str, bytes, bytes, str, int, bytes]:
    """An entry's type, data, private, at, last and hash, as `append.lua` takes them."""
    private = msgspec.json.encode(record.private)
    private, digest = b"" if private in (b"null", b"{}") else private, bytes.fromhex(record.hash)
    return record.event.type, record.data, private, record.at, record.last, digest


def entry_of(record: AnyRecord) -> list[bytes]:
    """The id, fields and values that `append.lua` writes."""
    values = (each if isinstance(each, bytes) else str(each).encode() for each in encode(record))
    return [b"%d-0" % record.seq, *chain.from_iterable(zip(_FIELDS, values, strict=True))]


def as_entry(entry_id: bytes, *flat: bytes) -> Entry:
    """The inverse of `entry_of`, for any Redis stream."""
    return entry_id, dict(zip(flat[::2], flat[1::2], strict=True))


def stored_seq(entry: Entry) -> int:
    return int(entry[0].partition(b"-")[0])


def stored_hash(entry: Entry) -> str:
    return entry[1].get(b"hash", b"").hex()


def decode(
    read: Read, stream: str, entries: Iterable[Entry], after: int = 0, prev: str = GENESIS
) -> Iterator[AnyRecord]:
    """Read the entries that follow event `after`. Each hash is checked; none is skipped."""
    for seq, (entry_id, fields) in enumerate(entries, after + 1):
        if entry_id != b"%d-0" % seq:
            raise Damaged(stream, seq, "is missing")
        try:
            kind, data, hidden = fields[b"type"].decode(), fields[b"data"], fields[b"private"]
            at, last, digest = fields[b"at"].decode(), int(fields[b"last"]), fields[b"hash"].hex()
            if digest != hash_of(stream, seq, last, at, kind, data, prev):
                raise Damaged(stream, seq, "does not match its hash")
            event, private = read(kind, data, hidden)
        except (KeyError, ValueError) as error:
            raise Damaged(stream, seq, "cannot be read") from error
        yield Record(stream, seq, last, at, data, prev, digest, event, private)
        prev = digest


def as_found(stream: str, entries: Iterable[Entry]) -> Iterator[dict[str, object]]:
    """The public part of each entry, unchecked, so that the auditor can report any fault."""
    prev = GENESIS
    for entry in entries:
        _, fields = entry
        try:
            last, data = int(fields[b"last"]), read_json(fields[b"data"])
        except (KeyError, ValueError):
            last, data = 0, {}
        yield {
            "game": stream,
            "seq": stored_seq(entry),
            "last": last,
            "at": fields.get(b"at", b"").decode(errors="replace"),
            "type": fields.get(b"type", b"").decode(errors="replace"),
            "data": data,
            "prev": prev,
            "hash": (prev := stored_hash(entry)),
        }
