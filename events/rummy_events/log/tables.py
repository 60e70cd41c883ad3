"""The log's tables. A backup holds only `LOG`, since a restored log takes a new id."""

from typing import Final, NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, String, Table

from rummy_events.store import stream_ids
from rummy_events.store.archive.tables import SCHEMA
from rummy_game.results import Effect
from rummy_proof.log.checkpoints import Checkpoint
from rummy_proof.log.entries import EndEntry, RulingEntry, as_published
from rummy_proof.log.tiles import split_hashes
from rummy_proof.log.tree import Frontier

# On SQLite an INTEGER key is the row's own id, and so needs no index.
_POSITION: Final = BigInteger().with_variant(Integer, "sqlite")

LOG: Final = Table(
    "log",
    SCHEMA,
    Column("position", _POSITION, primary_key=True, autoincrement=False),
    Column("stream", String, nullable=False, index=True),
    Column("seq", Integer, nullable=False),
    Column("hash", LargeBinary, nullable=False),
    Column("is_public", Boolean, nullable=False),
    Column("effect", String),
)
"""A row for each entry. Its text and its hash are worked out when they are read, to save space."""

LOG_NODES: Final = Table(
    "log_nodes",
    SCHEMA,
    Column("level", Integer, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("hash", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)
"""The hashes in the tiles above level 0."""

LOG_HEAD: Final = Table(
    "log_head",
    SCHEMA,
    Column("id", String, nullable=False),
    Column("generation", Integer, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("edge", LargeBinary, nullable=False),
    Column("is_complete", Boolean, nullable=False),
    Column("successions", Integer, nullable=False),
    Column("run", String, nullable=False),
)
"""One row, a `LogHead`. Every writer holds its lock."""


class Row(NamedTuple):
    """The entry for event `seq` of a stream: a game's end, a ruling, or a tournament's end."""

    stream: str
    seq: int
    hash: bytes
    """The hash of the game's last event, in a ruling too."""
    is_public: bool
    effect: str | None = None

    @property
    def subject(self) -> str:
        """The id of the game or the tournament."""
        return stream_ids.split(self.stream)[1]

    @property
    def is_a_tournaments(self) -> bool:
        return stream_ids.split(self.stream)[0] == "tournament"

    @property
    def key(self) -> tuple[str, int]:
        """No two rows have the same key. A game has one entry, wherever it ended."""
        return self.stream, self.seq if self.effect or self.is_a_tournaments else 0

    def published(self) -> bytes:
        entry: EndEntry | RulingEntry
        if self.effect:
            entry = RulingEntry(self.subject, self.hash.hex(), Effect.read(self.effect))
        elif self.is_a_tournaments:
            entry = EndEntry("tournament", self.subject, self.seq, self.hash.hex())
        else:
            entry = EndEntry("game", self.stream, self.seq, self.hash.hex())
        return as_published(entry, is_public=self.is_public)


class LogHead(NamedTuple):
    id: str
    generation: int
    """It rises with each new id, so that an old id which comes back can be told from a new one."""
    size: int
    edge: bytes
    """The hashes of the tree's `Frontier`."""
    is_complete: bool
    """False until whatever ended before the log took this id has been entered."""
    successions: int
    """How often the signing key had been retired for lost history, when the log took this id."""
    run: str
    """Redis's run id, when Redis was last found to have all that is entered."""

    def frontier(self) -> Frontier:
        return Frontier(self.size, split_hashes(self.edge))

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(f"rummy/{self.id}", self.size, self.frontier().root())
