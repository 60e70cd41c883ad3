"""The log as files of 256 hashes or entries, as c2sp.org/tlog-tiles defines them."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple, Self

from rummy_proof.log.tree import node_hash

HEIGHT: Final = 8
"""Each level of tiles spans this many levels of the tree."""
WIDTH: Final = 2**HEIGHT
HASH_BYTES: Final = 32

_PATH: Final = re.compile(
    r"tile/(entries|[0-9]{1,2})/((?:x[0-9]{3}/){0,5}[0-9]{3})(?:\.p/([0-9]{1,3}))?"
)


class Tile(NamedTuple):
    level: int | None
    """None for a bundle of entries, which matches the tile of level 0."""
    number: int
    width: int = WIDTH

    @classmethod
    def in_tree(cls, size: int, level: int | None, number: int) -> Self:
        """That tile, as wide as it is in a tree of `size` entries."""
        return cls(level, number, min((size >> HEIGHT * (level or 0)) - number * WIDTH, WIDTH))

    @classmethod
    def at(cls, path: str) -> Self | None:
        """None unless `path` is a tile's, spelled in the one way that is allowed."""
        if not (found := _PATH.fullmatch(path)):
            return None
        level = None if found[1] == "entries" else int(found[1])
        tile = cls(level, int(re.sub("[x/]", "", found[2])), int(found[3] or WIDTH))
        return tile if tile.width > 0 and tile.path == path else None

    @property
    def path(self) -> str:
        *first, last = (group.zfill(3) for group in f"{self.number:,}".split(","))
        level = "entries" if self.level is None else self.level
        partial = f".p/{self.width}" if self.width < WIDTH else ""
        return f"tile/{level}/{''.join(f'x{group}/' for group in first)}{last}{partial}"

    @property
    def first(self) -> int:
        """The index of its first hash or entry, within its level."""
        return self.number * WIDTH

    def is_within(self, size: int) -> bool:
        return self.first + self.width <= size >> HEIGHT * (self.level or 0)


def bundle(entries: Iterable[bytes]) -> bytes:
    return b"".join(len(entry).to_bytes(2) + entry for entry in entries)


def unbundle(data: bytes) -> list[bytes]:
    entries, at = [], 0
    while at < len(data):
        start = at + 2
        at = start + int.from_bytes(data[at:start])
        if at > len(data):
            raise ValueError("the bundle stops in the middle of an entry")
        entries.append(data[start:at])
    return entries


def split_hashes(data: bytes) -> list[bytes]:
    return [data[at : at + HASH_BYTES] for at in range(0, len(data), HASH_BYTES)]


class TiledTree:
    """Reads the nodes of a tree of `size` entries from its tiles, and caches the latest few."""

    def __init__(self, size: int, read_tile: Callable[[Tile], Sequence[bytes]]) -> None:
        self._size = size
        self._rows = lru_cache(maxsize=16)(lambda tile: _rows_above(read_tile(tile)))

    def node(self, height: int, index: int) -> bytes:
        level, row = divmod(height, HEIGHT)
        number, place = divmod(index, WIDTH >> row)
        return self._rows(Tile.in_tree(self._size, level, number))[row][place]


def _rows_above(hashes: Sequence[bytes]) -> list[Sequence[bytes]]:
    rows = [hashes]
    while len(rows) < HEIGHT:
        rows.append(list(map(node_hash, rows[-1][::2], rows[-1][1::2])))
    return rows
