"""A game's events in a few bytes each. Hashes and hidden cards are left out, and worked out again.

Like loading from Redis, unpacking asks no rule. The first byte says how the rest is packed.
"""

import bz2
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Final, NamedTuple

import msgspec
from msgspec import Struct

from rummy_events import times
from rummy_events.chain.fold import Game, after
from rummy_events.chain.hidden import dealt_with
from rummy_events.chain.records import GENESIS, Record, hash_of
from rummy_events.store import codec
from rummy_game.events import Private
from rummy_game.refusals import TooNew

_PACKING: Final = b"\x01"

# A signature cannot be compressed, and in hex it would take twice its 64 bytes.
_SIGNED: Final = re.compile(rb'"seq":(\d+),"signature":"([0-9a-f]{128})"')
_SIGNED_AT: Final = re.compile(rb"@(-?\d+)@")


class _Columns(Struct, array_like=True):
    opening: Private
    lines: bytes
    """Each event's type, how many follow it in its batch, and its data."""
    pauses: list[int]
    """Milliseconds from the event before, or from the epoch."""


class _Packed(Struct, array_like=True):
    columns: bytes
    signatures: bytes


class Public(NamedTuple):
    seq: int
    last: int
    at: str
    type: str
    data: bytes
    prev: str
    hash: str


def pack(records: Sequence[Record]) -> bytes:
    signatures, lines = bytearray(), []
    for record in records:
        data = record.data
        if signed := _SIGNED.search(data):
            signatures += bytes.fromhex(signed[2].decode())
            data = data.replace(signed[0], b"@%d@" % (record.seq - int(signed[1])))
        lines.append(b"%b %d %b" % (record.event.type.encode(), record.last - record.seq, data))
    moments = [0, *(times.epoch_milliseconds(record.at) for record in records)]
    pauses = [later - earlier for earlier, later in pairwise(moments)]
    columns = msgspec.msgpack.encode(_Columns(records[0].private, b"\n".join(lines), pauses))
    return _PACKING + msgspec.msgpack.encode(_Packed(bz2.compress(columns), bytes(signatures)))


def unpack(game_id: str, packed: bytes) -> tuple[list[Record], Game]:
    """Raises `ValueError` for bytes that are no game."""
    opening, events = _open(game_id, packed)
    game, records = None, []
    try:
        for seq, last, at, kind, data, prev, digest in events:
            event = codec.read_event(kind, data)
            private = dealt_with(game.state, event) if game else opening
            records.append(Record(game_id, seq, last, at, data, prev, digest, event, private))
            game = after(game, records[-1])
    except LookupError as error:
        raise ValueError("an event does not fit the game") from error
    assert game is not None
    return records, game


def public_part(game_id: str, packed: bytes) -> list[Public]:
    """With nothing asked of the events, for the auditor to find fault with."""
    return _open(game_id, packed)[1]


def _open(game_id: str, packed: bytes) -> tuple[Private, list[Public]]:
    if packed[:1] > _PACKING:
        raise TooNew("a way of packing events")
    try:
        outer = msgspec.msgpack.decode(packed[1:], type=_Packed)
        columns = msgspec.msgpack.decode(bz2.decompress(outer.columns), type=_Columns)
        return columns.opening, list(_chained(game_id, columns, outer.signatures))
    except (msgspec.DecodeError, OSError, OverflowError) as error:
        raise ValueError("its bytes cannot be unpacked") from error


def _chained(game_id: str, columns: _Columns, signatures: bytes) -> Iterator[Public]:
    prev, used = GENESIS, 0
    events = zip(columns.lines.split(b"\n"), accumulate(columns.pauses), strict=True)
    for seq, (line, moment) in enumerate(events, 1):
        name, following, data = line.split(b" ", 2)
        if signed := _SIGNED_AT.search(data):
            signature, used = signatures[used : used + 64].hex().encode(), used + 64
            data = data.replace(
                signed[0], b'"seq":%d,"signature":"%b"' % (seq - int(signed[1]), signature)
            )
        last, at, kind = seq + int(following), times.from_milliseconds(moment), name.decode()
        digest = hash_of(game_id, seq, last, at, kind, data, prev)
        yield Public(seq, last, at, kind, data, prev, digest)
        prev = digest
