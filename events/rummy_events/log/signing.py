"""Decides whether the log may be signed, so that no id ever has two trees that disagree.

The latest head that was signed is kept in Redis. If the archive goes back to an earlier state, its
log no longer extends that head.
"""

from base64 import b64encode
from functools import partial
from typing import Final, NamedTuple, cast

import msgspec
from redis import Redis

from rummy_events.log.storage import LogDamaged, LogStorage
from rummy_events.log.tables import LogHead
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis import keys
from rummy_proof.log.tiles import TiledTree
from rummy_proof.log.tree import inclusion_proof, root_by_proof, root_of

_MOST_ENTRIES: Final = 2**40


class Tree:
    """The log as of one head."""

    def __init__(self, storage: LogStorage, head: LogHead) -> None:
        self.head, self.checkpoint = head, head.checkpoint()
        self._tiles = TiledTree(head.size, partial(storage.hashes, head))

    def proof(self, position: int) -> list[str]:
        """It is checked first, since a wrong proof would make a sound game look faulty."""
        node, size = self._tiles.node, self.head.size
        hashes = inclusion_proof(node, position, size)
        if root_by_proof(node(0, position), position, hashes, size) != self.checkpoint.root:
            raise LogDamaged("the log's entries do not give its root")
        return [b64encode(each).decode() for each in hashes]

    def extends(self, earlier: LogHead) -> bool:
        if earlier.id != self.head.id:
            return earlier.generation < self.head.generation
        if earlier.size >= self.head.size:
            return earlier.checkpoint() == self.checkpoint
        try:
            return root_of(self._tiles.node, earlier.size) == earlier.checkpoint().root
        except LogDamaged:
            return False


class Look(NamedTuple):
    tree: Tree
    signed: LogHead | None
    successions: int
    needs_a_new_id: bool


class SignedLog:
    def __init__(self, storage: LogStorage, redis: Redis) -> None:
        self._storage, self._redis = storage, redis
        self._latest: Tree | None = None

    def look(self) -> Look:
        # Redis is read first, so an archive that has lost nothing is never behind it.
        stored = cast("list[bytes]", self._redis.zrange(keys.SIGNED_LOG(), -1, -1))
        signed = msgspec.json.decode(stored[0], type=LogHead) if stored else None
        successions = self._redis.hlen(keys.SUCCESSIONS())
        head, tree = self._storage.head(), self._latest
        if not (tree and tree.head == head):
            self._latest = tree = Tree(self._storage, head)
        has_gone_back = signed is not None and not tree.extends(signed)
        return Look(tree, signed, successions, has_gone_back or successions > head.successions)

    def to_sign(self) -> Tree:
        """The log as it stands. Every later tree with its id will extend this one."""
        tree, signed, _, needs_a_new_id = self.look()
        if needs_a_new_id:
            raise ArchiveUnavailable("history was lost, and the log is about to take a new id")
        if tree.head.generation and not tree.head.is_complete:
            raise ArchiveUnavailable("the log has taken a new id, and still lacks entries")
        if not signed or signed.checkpoint() != tree.checkpoint:
            # A sorted set keeps the latest head, in whatever order processes write theirs.
            order = tree.head.generation * _MOST_ENTRIES + tree.head.size
            self._redis.zadd(keys.SIGNED_LOG(), {msgspec.json.encode(tree.head): order})
            self._redis.zremrangebyrank(keys.SIGNED_LOG(), 0, -2)
        return tree
