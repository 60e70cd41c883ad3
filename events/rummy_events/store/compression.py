"""Values as the archive's columns hold them: MessagePack, compressed."""

import zlib
from typing import TypeVar

import msgspec

_T = TypeVar("_T")


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value))


def unpack(packed: bytes, kind: type[_T]) -> _T:
    try:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=kind)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError("its bytes cannot be unpacked") from error
