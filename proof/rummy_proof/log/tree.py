"""The Merkle tree of RFC 6962.

The libraries for it keep every node in a store of their own, and know nothing of tiles.
"""

from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from typing import TypeAlias

NodeReader: TypeAlias = Callable[[int, int], bytes]
"""Given a height and an index, the hash of that run of `2 ** height` entries."""


def leaf_hash(entry: bytes) -> bytes:
    return sha256(b"\0" + entry).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\1" + left + right).digest()


class Frontier:
    """The right edge of a tree: all that is needed to add entries and to work out the root.

    It has one hash for each bit of `size` that is set, highest first.
    """

    def __init__(self, size: int = 0, hashes: Sequence[bytes] = ()) -> None:
        if len(hashes) != size.bit_count():
            raise ValueError(f"a tree of {size} entries has {size.bit_count()} hashes on its edge")
        self.size, self.hashes = size, list(hashes)

    def add(self, entry: bytes) -> list[bytes]:
        """Returns the hashes of the subtrees that this entry completes, by their height."""
        completed = [leaf_hash(entry)]
        while self.size >> (len(completed) - 1) & 1:
            completed.append(node_hash(self.hashes.pop(), completed[-1]))
        self.hashes.append(completed[-1])
        self.size += 1
        return completed

    def root(self) -> bytes:
        return _joined(self.hashes)


def root_of(node: NodeReader, size: int) -> bytes:
    """The root of the tree of the first `size` entries."""
    return _hash_of_range(node, 0, size)


def inclusion_proof(node: NodeReader, index: int, size: int) -> list[bytes]:
    return [_hash_of_range(node, start, end) for start, end in _siblings(index, size)]


def is_included(entry: bytes, index: int, proof: Sequence[bytes], size: int, root: bytes) -> bool:
    return root_by_proof(leaf_hash(entry), index, proof, size) == root


def root_by_proof(leaf: bytes, index: int, proof: Sequence[bytes], size: int) -> bytes | None:
    """None if the proof does not fit that index in a tree of that size."""
    if not 0 <= index < size or len(siblings := _siblings(index, size)) != len(proof):
        return None
    found = leaf
    for (start, _), sibling in zip(siblings, proof, strict=True):
        found = node_hash(sibling, found) if start < index else node_hash(found, sibling)
    return found


def _siblings(index: int, size: int) -> list[tuple[int, int]]:
    """The range of entries under each hash of an entry's proof, from the leaf upwards."""
    start, end, ranges = 0, size, []
    while end - start > 1:
        # The left subtree is the largest power of two that leaves something for the right.
        middle = start + (1 << ((end - start - 1).bit_length() - 1))
        if index < middle:
            ranges.append((middle, end))
            end = middle
        else:
            ranges.append((start, middle))
            start = middle
    return ranges[::-1]


def _hash_of_range(node: NodeReader, start: int, end: int) -> bytes:
    return _joined([node(height, index) for height, index in _full_subtrees(start, end)])


def _full_subtrees(start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        height = (end - start).bit_length() - 1
        yield height, start >> height
        start += 1 << height


def _joined(hashes: Sequence[bytes]) -> bytes:
    if not hashes:
        return sha256().digest()
    *rest, joined = hashes
    for left in reversed(rest):
        joined = node_hash(left, joined)
    return joined
