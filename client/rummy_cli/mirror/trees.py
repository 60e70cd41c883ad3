"""A log's tree, and the one that the server serves."""

from abc import ABC, abstractmethod
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from rummy_cli.mirror.messages import Unfinished
from rummy_cli.mirror.server import Server
from rummy_proof.log.checkpoints import Note
from rummy_proof.log.tiles import HASH_BYTES, HEIGHT, WIDTH, Tile, TiledTree, split_hashes, unbundle
from rummy_proof.log.tree import inclusion_proof, leaf_hash, node_hash, root_of

_LARGEST_BUNDLE: Final = WIDTH * (2 + 2**16)


class WrongTile(Unfinished):
    """Tiles are not signed, so this proves nothing. The log may just have taken a new id."""


class Tree(ABC):
    size: int
    note: str | None
    """The latest signed checkpoint that the tree is known to match."""

    @abstractmethod
    def entries(self, tile: Tile) -> Sequence[bytes]: ...

    @abstractmethod
    def upper_hashes(self, tile: Tile) -> Sequence[bytes]:
        """The hashes in a tile of level 1 or above."""

    def hashes(self, tile: Tile) -> Sequence[bytes]:
        return self.upper_hashes(tile) if tile.level else list(map(leaf_hash, self.entries(tile)))

    def entry(self, index: int) -> bytes:
        return self.entries(Tile.in_tree(self.size, 0, index // WIDTH))[index % WIDTH]

    def root_at(self, size: int) -> bytes:
        return root_of(TiledTree(self.size, self.hashes).node, size)

    def first_difference(self, other: "Tree") -> int:
        """The index of the first entry that differs. The trees must differ in what both have."""
        indexes = range(min(self.size, other.size))
        return bisect_left(indexes, True, key=lambda i: self.root_at(i + 1) != other.root_at(i + 1))

    def evidence_of(self, index: int) -> dict[str, object]:
        """An entry, with the proof that the server signed a log which has it at that index."""
        found = {"entry": self.entry(index).decode(errors="replace"), "index": index}
        if not self.note or index >= (size := Note.read(self.note).checkpoint.size):
            return found
        proof = inclusion_proof(TiledTree(self.size, self.hashes).node, index, size)
        return found | {"proof": [b64encode(x).decode() for x in proof], "checkpoint": self.note}


class ServedTree(Tree):
    """Fetches tiles as they are needed. It gives none that does not lead to the signed root."""

    def __init__(self, server: Server, note: str) -> None:
        self._server, self.note = server, note
        _, self.size, self._root = Note.read(note).checkpoint
        self._edge: dict[Tile, list[bytes]] = {}
        self._tile = lru_cache(maxsize=8)(self._checked_tile)

    def entries(self, tile: Tile) -> Sequence[bytes]:
        return self._tile(tile)

    def upper_hashes(self, tile: Tile) -> Sequence[bytes]:
        return self._tile(tile)

    def root_at(self, size: int) -> bytes:
        return self._root if size == self.size else super().root_at(size)

    def _checked_tile(self, tile: Tile) -> list[bytes]:
        """A full tile is checked by its hash in the tile above. The root checks all the others."""
        if tile.width < WIDTH:
            self._edge = self._edge or self._checked_edge()
            return self._edge[tile]
        above = Tile.in_tree(self.size, (tile.level or 0) + 1, tile.number // WIDTH)
        expected, items = self._tile(above)[tile.number % WIDTH], self._fetch(tile)
        if hash_of_tile(_hashes(tile, items)) != expected:
            raise WrongTile(f"The server's {_as_served(tile).path} does not match its checkpoint.")
        return items

    def _checked_edge(self) -> dict[Tile, list[bytes]]:
        levels = range(self.size.bit_length() // HEIGHT + 1)
        tiles = (Tile.in_tree(self.size, x, self.size >> HEIGHT * (x + 1)) for x in levels)
        edge = {tile: self._fetch(tile) for tile in tiles if tile.width}
        tree = TiledTree(self.size, lambda tile: _hashes(tile, edge[tile]))
        if root_of(tree.node, self.size) != self._root:
            raise WrongTile("The server's newest tiles do not match its checkpoint.")
        return edge

    def _fetch(self, tile: Tile) -> list[bytes]:
        path = f"/v1/log/{_as_served(tile).path}"
        reply = self._server.get(path, limit=_LARGEST_BUNDLE)
        if reply.status == 404:
            raise WrongTile(reply.in_words())
        try:
            items = (split_hashes if tile.level else unbundle)(reply.content())
        except ValueError:
            items = []
        if len(items) != tile.width or (tile.level and len(items[-1]) != HASH_BYTES):
            raise WrongTile(f"The reply to GET {path} is not that tile.")
        return items


def hash_of_tile(hashes: Sequence[bytes]) -> bytes:
    """The hash that stands for a full tile in the tile above it."""
    while len(hashes) > 1:
        hashes = list(map(node_hash, hashes[::2], hashes[1::2]))
    return hashes[0]


def _as_served(tile: Tile) -> Tile:
    """A tile of level 0 is never fetched, since its hashes follow from its entries."""
    return tile if tile.level else tile._replace(level=None)


def _hashes(tile: Tile, items: list[bytes]) -> list[bytes]:
    return items if tile.level else list(map(leaf_hash, items))
