"""Redis and the archive, as all aggregates share them."""

from redis import Redis

from rummy_events.store import codec
from rummy_events.store.archive.copies import Copies
from rummy_events.store.archive.database import Database
from rummy_events.store.redis import keys
from rummy_events.store.redis.archive_marks import ArchiveMarks, head_in
from rummy_events.store.redis.notifier import Notifier
from rummy_events.store.redis.replicas import Replicas
from rummy_events.store.redis.schedule import Schedule
from rummy_events.store.redis.streams import Streams
from rummy_events.store.redis.uptime import Outages, Uptime
from rummy_proof.chain.records import Head


class BaseStore:
    def __init__(self, redis: Redis, database: Database, replicas: int | None = None) -> None:
        self.redis, self.database = redis, database
        self.streams, self.marks = Streams(redis), ArchiveMarks(redis)
        self.copies = Copies(database)
        self.notifier = Notifier(redis)
        self.replicas = Replicas(redis, replicas)
        self.uptime = Uptime(redis, self.replicas)
        self.sweeper_schedule = Schedule(redis, "agenda")
        self.archivist_schedule = Schedule(redis, "archive")
        """Every stream that is in Redis is on it."""

    def time_of(self, head: Head) -> Outages:
        """The server's outages in the stream's own time, which may be ahead of the wall clock."""
        return self.uptime.latest.for_a_stream_at(head.at)

    def note_erasure(self) -> None:
        """Count a removal of somebody's text. The files still hold it until they are compacted."""
        self.redis.incr(keys.ERASURES())

    def has_event(self, stream: str, seq: int, digest: str) -> bool:
        """Whether the store still has that event. Nothing else of the stream is checked."""
        # Twice, since the stream may come back to Redis between the two reads.
        for _ in range(2):
            if found := self.streams.entries(stream, seq, 1):
                return codec.stored_hash(found[0]) == digest
            if self.is_archived_up_to(stream, seq):
                return True
        return False

    def is_archived_up_to(self, stream: str, seq: int) -> bool:
        if mark := self.marks.mark(stream):
            return head_in(mark)[0] >= seq
        head = None if mark is None else self.copies.head(stream)
        return head is not None and head.is_over and head.seq >= seq
