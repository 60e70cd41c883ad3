"""Reading the log, appending to it, and starting it again under a new id."""

import secrets
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, Final

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from rummy_events.log.tables import LOG, LOG_HEAD, LOG_NODES, LogHead, Row
from rummy_events.store.archive.database import Database
from rummy_events.store.errors import ArchiveUnavailable
from rummy_proof.log import tiles
from rummy_proof.log.tiles import Tile
from rummy_proof.log.tree import Frontier, leaf_hash

PAGE: Final = 1000
_REWRITE_SECONDS: Final = 3600

_HEAD: Final = select(LOG_HEAD)
# Only a write takes a lock in both databases.
_LOCK: Final = update(LOG_HEAD).values(size=LOG_HEAD.c.size).returning(LOG_HEAD)
_OF_STREAMS: Final = select(LOG).where(LOG.c.stream.in_(bindparam("streams", expanding=True)))
_FROM: Final = (
    select(LOG)
    .where(LOG.c.position >= bindparam("start"))
    .order_by(LOG.c.position)
    .limit(bindparam("count"))
)
_NODES: Final = (
    select(LOG_NODES)
    .where(LOG_NODES.c.level == bindparam("level"), LOG_NODES.c.position >= bindparam("start"))
    .order_by(LOG_NODES.c.position)
    .limit(bindparam("count"))
)


class LogDamaged(ArchiveUnavailable):
    """The log's tables are not as the server wrote them."""


class LogStorage:
    def __init__(self, database: Database) -> None:
        self._database = database

    def head(self, timeout: float | None = None) -> LogHead:
        return self._database.run(_head, timeout)

    def positions(self, streams: Collection[str]) -> dict[tuple[str, int], int]:
        """Where these streams' entries are, by `Row.key`."""
        return self._database.run(partial(_positions, streams))

    def rows_of(self, stream: str) -> list[Row]:
        return [Row(*x[1:]) for x in self._database.rows(_OF_STREAMS.params(streams=[stream]))]

    def rows(self, start: int = 0) -> Iterator[tuple[int, Row]]:
        while page := self._database.run(partial(_rows, start, PAGE)):
            yield from page
            start = page[-1][0] + 1

    def entries(self, head: LogHead, tile: Tile) -> list[bytes]:
        """The texts in a bundle, or under a tile of level 0."""
        found = self._in_tile(head, tile, _FROM)
        return [Row(*row[1:]).published() for row in found]

    def hashes(self, head: LogHead, tile: Tile) -> list[bytes]:
        if not tile.level:
            return list(map(leaf_hash, self.entries(head, tile)))
        return [row.hash for row in self._in_tile(head, tile, _NODES.params(level=tile.level))]

    def is_intact(self) -> bool:
        """Whether the entries still give the stored tree. This reads them all."""
        head, frontier, nodes = self.head(), Frontier(), set[tuple[int, int, bytes]]()
        for position, row in islice(self.rows(), head.size):
            if position != frontier.size:
                return False
            nodes.update(_add(frontier, row))
        stored = set(map(tuple, self._database.rows(select(LOG_NODES), _REWRITE_SECONDS)))
        return frontier.root() == head.checkpoint().root and nodes <= stored

    def append(self, rows: Sequence[Row], timeout: float | None = None) -> None:
        """Enter those of the rows that are not there yet, in this order."""

        def new_ones(db: Connection) -> list[Row]:
            entered = _positions({row.stream for row in rows}, db)
            return [row for row in rows if row.key not in entered]

        def write(db: Connection) -> None:
            if new_ones(db):
                frontier = LogHead._make(db.execute(_LOCK).one()).frontier()
                _grow(db, frontier, new_ones(db))
                db.execute(update(LOG_HEAD).values(_tree_of(frontier)))

        self._database.run(write, timeout)

    def change_head(self, head: LogHead, **values: object) -> None:
        """Does nothing if the log has taken a new id since `head` was read."""
        change = update(LOG_HEAD).filter_by(id=head.id).values(values)
        self._database.run(lambda db: db.execute(change).close())

    def start_again(self, head: LogHead, lost: Collection[Row], **values: object) -> None:
        """Take a new id, and build the tree from the rows that are left, in their order.

        Does nothing if another process has done so since `head` was read.
        """

        def write(db: Connection) -> None:
            if db.execute(_LOCK).one().id != head.id:
                return
            db.execute(delete(LOG_NODES))
            frontier, start = Frontier(), 0
            while page := _rows(start, PAGE, db):
                start = page[-1][0] + 1
                db.execute(delete(LOG).where(LOG.c.position.between(page[0][0], page[-1][0])))
                # A backup and an archive that were restored together may each have had a row.
                entered = _positions({row.stream for _, row in page}, db)
                left = {row.key: row for _, row in page if row not in lost}
                _grow(
                    db, frontier, [x for key, x in left.items() if entered.get(key, start) >= start]
                )
            new = {"id": secrets.token_hex(16), "is_complete": False, **_tree_of(frontier)}
            db.execute(update(LOG_HEAD).values(new | values))

        self._database.run(write, _REWRITE_SECONDS)

    def _in_tile(self, head: LogHead, tile: Tile, query: Any) -> Sequence[Any]:
        def read(db: Connection) -> Sequence[Any]:
            found = db.execute(query, {"start": tile.first, "count": tile.width}).all()
            if _head(db).id != head.id:
                raise ArchiveUnavailable("the log has just taken a new id")
            return found

        found = self._database.run(read)
        if len(found) < tile.width or found[-1].position != tile.first + tile.width - 1:
            raise LogDamaged(f"the log has lost part of {tile.path}")
        return found


def _head(db: Connection) -> LogHead:
    return LogHead._make(db.execute(_HEAD).one())


def _rows(start: int, count: int, db: Connection) -> list[tuple[int, Row]]:
    found = db.execute(_FROM, {"start": start, "count": count})
    return [(position, Row(*rest)) for position, *rest in found]


def _positions(streams: Iterable[str], db: Connection) -> dict[tuple[str, int], int]:
    """If a key is there twice, this gives its first place."""
    found = sorted(db.execute(_OF_STREAMS, {"streams": list(streams)}), reverse=True)
    return {Row(*rest).key: position for position, *rest in found}


def _add(frontier: Frontier, row: Row) -> list[tuple[int, int, bytes]]:
    """Returns the rows of `LOG_NODES` that this entry completes."""
    position, completed = frontier.size, frontier.add(row.published())[:: tiles.HEIGHT]
    return [(n, position >> n * tiles.HEIGHT, node) for n, node in enumerate(completed) if n]


def _grow(db: Connection, frontier: Frontier, rows: Sequence[Row]) -> None:
    entries = [(position, *row) for position, row in enumerate(rows, frontier.size)]
    nodes = [node for row in rows for node in _add(frontier, row)]
    for table, values in ((LOG, entries), (LOG_NODES, nodes)):
        if values:
            names = table.c.keys()
            db.execute(insert(table), [dict(zip(names, each, strict=True)) for each in values])


def _tree_of(frontier: Frontier) -> dict[str, object]:
    return {"size": frontier.size, "edge": b"".join(frontier.hashes)}
