"""Packs a game's events into a few bytes each.

Hashes and hidden cards are left out, and are worked out again when unpacking. Like loading from
Redis, unpacking checks no rule of the game. The first byte says how the rest is packed.
"""

import bz2
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import pairwise
from typing import Final, NamedTuple

import msgspec
from msgspec import Struct

from rummy_events.store import codec
from rummy_game.deal import dealt_with
from rummy_game.events import Private
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame, after
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import GENESIS, Record, hash_of
from rummy_refusals import TooNew

_PACKING: Final = b"\x01"
_MARK_EVERY: Final = 250

# A signature cannot be compressed, and in hex it would take twice its 64 bytes.
_SIGNED: Final = re.compile(rb'"seq":(\d+),"signature":"([0-9a-f]{128})"')
_SIGNED_AT: Final = re.compile(rb"@(-?\d+)@")


class _Columns(Struct, array_like=True):
    opening: Private
    lines: bytes
    """Each event's type, how many follow it in its batch, and its data."""
    pauses: list[int]
    """Each event's milliseconds since the event before. The first counts from the epoch."""


class _Packed(Struct, array_like=True):
    columns: bytes
    signatures: bytes


def pack(records: Sequence[GameRecord]) -> bytes:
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


class _Place(NamedTuple):
    """The position just after an event, in each of the packed columns."""

    seq: int = 0
    hash: str = GENESIS
    line: int = 0
    signature: int = 0
    moment: int = 0


class UnpackedGame:
    """A packed game, decompressed. Raises `ValueError` if the bytes are not a packed game."""

    def __init__(self, read: codec.Read, game_id: str, packed: bytes) -> None:
        if packed[:1] > _PACKING:
            raise TooNew("a way of packing events")
        try:
            outer = msgspec.msgpack.decode(packed[1:], type=_Packed)
            self._columns = msgspec.msgpack.decode(bz2.decompress(outer.columns), type=_Columns)
        except (msgspec.DecodeError, OSError) as error:
            raise ValueError("its bytes cannot be unpacked") from error
        if self._columns.lines.count(b"\n") + 1 != len(self._columns.pauses):
            raise ValueError("its events and their times do not match")
        self._read, self._id, self._signatures = read, game_id, outer.signatures
        self._starts: dict[int, tuple[_Place, RecordedGame | None]] = {0: (_Place(), None)}

    def entries(self) -> Iterator[codec.Entry]:
        for place, last, at, kind, data in self._chained(_Place()):
            fields = {b"type": kind.encode(), b"data": data, b"at": at.encode()}
            fields |= {b"last": b"%d" % last, b"hash": bytes.fromhex(place.hash)}
            yield b"%d-0" % place.seq, fields

    def after(self, seq: int) -> Iterator[tuple[GameRecord, RecordedGame]]:
        """Each pass saves checkpoints, from which later passes start."""
        start, game = self._starts.get(seq - seq % _MARK_EVERY) or self._starts[0]
        for place, last, at, kind, data in self._chained(start):
            event, _ = self._read(kind, data, b"")
            private = dealt_with(game.state, event) if game else self._columns.opening
            prev = game.hash if game else GENESIS
            record = Record(self._id, place.seq, last, at, data, prev, place.hash, event, private)
            game = after(game, record)
            if not place.seq % _MARK_EVERY:
                self._starts[place.seq] = place, game
            if place.seq > seq:
                yield record, game

    def _chained(self, start: _Place) -> Iterator[tuple[_Place, int, str, str, bytes]]:
        """Each event's place, `last`, `at`, `type` and `data`."""
        lines, pauses = BytesIO(self._columns.lines), self._columns.pauses
        _, digest, offset, used, moment = start
        lines.seek(offset)
        for seq, line in enumerate(lines, start.seq + 1):
            name, following, data = line.removesuffix(b"\n").split(b" ", 2)
            if signed := _SIGNED_AT.search(data):
                signature, used = self._signatures[used : used + 64].hex().encode(), used + 64
                data = data.replace(
                    signed[0], b'"seq":%d,"signature":"%b"' % (seq - int(signed[1]), signature)
                )
            moment += pauses[seq - 1]
            try:
                at = times.from_milliseconds(moment)
            except OverflowError as error:
                raise ValueError("an event has no possible time") from error
            last, kind = seq + int(following), name.decode()
            digest = hash_of(self._id, seq, last, at, kind, data, digest)
            yield _Place(seq, digest, lines.tell(), used, moment), last, at, kind, data
