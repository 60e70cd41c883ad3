"""Packs a game's events into a few bytes each.

Hashes and hidden cards are left out, and are worked out again when unpacking. Like loading from
Redis, unpacking checks no rule of the game. The first byte says how the rest is packed.
"""

import bz2
import re
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import pairwise
from typing import Final, NamedTuple, TypeAlias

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

_Inflate: TypeAlias = Callable[[bytes], bytes]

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


class Public(NamedTuple):
    seq: int
    last: int
    at: str
    type: str
    data: bytes
    prev: str
    hash: str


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


class Opened:
    """A packed game, decompressed. Raises `ValueError` if the bytes are not a packed game."""

    def __init__(self, game_id: str, packed: bytes, inflate: _Inflate = bz2.decompress) -> None:
        if packed[:1] > _PACKING:
            raise TooNew("a way of packing events")
        try:
            outer = msgspec.msgpack.decode(packed[1:], type=_Packed)
            self._columns = msgspec.msgpack.decode(inflate(outer.columns), type=_Columns)
        except (msgspec.DecodeError, OSError) as error:
            raise ValueError("its bytes cannot be unpacked") from error
        if self._columns.lines.count(b"\n") + 1 != len(self._columns.pauses):
            raise ValueError("its events and their times do not match")
        self._id, self._signatures = game_id, outer.signatures
        self._starts: dict[int, tuple[_Place, RecordedGame | None]] = {0: (_Place(), None)}

    def public_part(self) -> Iterator[Public]:
        """Each event's public part, unchecked, so that the auditor can report any fault."""
        return (event for event, _ in self._chained(_Place()))

    def unpack(self, since: int = 0) -> Iterator[tuple[GameRecord, RecordedGame]]:
        """The events after `since`. Each pass saves checkpoints, from which later passes start."""
        place, game = self._starts.get(since - since % _MARK_EVERY) or self._starts[0]
        try:
            for (seq, last, at, kind, data, prev, digest), following in self._chained(place):
                event = codec.read_event(kind, data)
                private = dealt_with(game.state, event) if game else self._columns.opening
                record = Record(self._id, seq, last, at, data, prev, digest, event, private)
                game = after(game, record)
                if not seq % _MARK_EVERY:
                    self._starts[seq] = _Place(seq, digest, *following), game
                if seq > since:
                    yield record, game
        except LookupError as error:
            raise ValueError("an event does not fit the game") from error

    def _chained(self, start: _Place) -> Iterator[tuple[Public, tuple[int, int, int]]]:
        lines, pauses = BytesIO(self._columns.lines), self._columns.pauses
        _, prev, offset, used, moment = start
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
                last, at, kind = (
                    seq + int(following),
                    times.from_milliseconds(moment),
                    name.decode(),
                )
            except OverflowError as error:
                raise ValueError("an event has no possible time") from error
            digest = hash_of(self._id, seq, last, at, kind, data, prev)
            yield Public(seq, last, at, kind, data, prev, digest), (lines.tell(), used, moment)
            prev = digest
