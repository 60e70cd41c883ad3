"""Archived games: reading one from the archive, moving one there, and bringing one back."""

import bz2
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import islice, zip_longest
from threading import Lock
from typing import Final, NamedTuple, cast

from cachetools import LRUCache
from redis import Redis

from rummy_events.games import packing
from rummy_events.games.packing import Opened
from rummy_events.store import codec
from rummy_events.store.archive.copies import Copies, Copy, Head, new_version
from rummy_events.store.archive.database import Database
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.store.redis import keys, snapshots
from rummy_events.store.redis.archive_marks import ArchiveMarks, head_in, metadata_keys
from rummy_events.store.redis.metadata_store import Change
from rummy_events.store.redis.schedule import Schedule
from rummy_events.store.redis.snapshots import Snapshot
from rummy_events.store.redis.waking import Waking
from rummy_events.store.throttle import ReadThrottle
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import GENESIS
from rummy_proof.json_text import read_json

_CACHED_EVENTS: Final = 50_000
# A longer game is kept packed, in a fifth of the memory, and its events are unpacked when read.
_KEPT_UNPACKED: Final = 3000
_QUICKLY_INFLATED_BYTES: Final = 20_000
# Writing a copy costs about as much as reading this many events, and a tenth of the game's own.
_EVENTS_A_WRITE: Final = 1000


class ArchivedGame(NamedTuple):
    version: str
    digest: bytes
    """The SHA-256 of the packed events."""
    events: list[GameRecord] | Opened
    game: RecordedGame
    metadata: Mapping[str, Snapshot]

    def records(self, after: int = 0) -> Iterator[GameRecord]:
        if isinstance(self.events, list):
            return iter(self.events[after:])
        return (record for record, _ in self.events.unpack(after))

    def weight(self) -> int:
        return self.game.seq if isinstance(self.events, list) else self.game.seq // 5


class Archiver:
    def __init__(self, redis: Redis, database: Database, throttle: ReadThrottle) -> None:
        self.copies, self.schedule = Copies(database), Schedule(redis, "archive")
        """The archivist's schedule. Every game and dispute in Redis is on it."""
        self._redis, self._marks, self._throttle = redis, ArchiveMarks(redis), throttle
        self._cache: LRUCache[str, ArchivedGame] = LRUCache(_CACHED_EVENTS, ArchivedGame.weight)
        self._lock = Lock()

    def find(self, game_id: str) -> ArchivedGame | None:
        """The archived game. None if the game is in Redis or does not exist."""
        return self._find(game_id)[1]

    def is_in_redis(self, game_id: str) -> bool:
        return self._marks.mark(game_id) is None

    def has_reached(self, game_id: str, seq: int) -> bool:
        """Whether the game is archived at that event or a later one."""
        if mark := self._marks.mark(game_id):
            return head_in(mark)[0] >= seq
        head = None if mark is None else self.copies.head(game_id)
        return head is not None and head.is_over and head.seq >= seq

    def is_new(self, game_id: str) -> bool:
        """Whether a freshly drawn id is unused. This works while the archive is down."""
        return self._marks.mark(game_id) == ""

    def wake(self, game: RecordedGame) -> None:
        """Bring a game back to Redis for an append, if it is archived at just that event."""
        mark, found = self._find(game.id)
        if mark is not None and found is None:
            raise NoSuchGame
        if not (found and found.game.hash == game.hash):
            return
        self._throttle.charge(game.seq)
        with Waking(self._redis, game.id) as waking:
            waking.add_events(map(codec.entry_of, self._throttle.paced(found.records())))
            if requests := found.metadata.get(keys.REQUESTS(game.id)):
                waking.add_requests(self._throttle.paced(requests.rows))
            # If the metadata changes meanwhile, only this last step is repeated.
            while mark is not None and found and found.game.hash == game.hash:
                # Schedule the game both before and after it returns, since the archivist drops a
                # game from the schedule if it finds it archived.
                self.schedule.expect(game.id, 0, times.now())
                if waking.finish(mark, found.metadata):
                    self.schedule.expect(game.id, 0, times.now())
                    return
                mark, found = self._find(game.id)

    def change_metadata(self, game_id: str, key: str, change: Change) -> bool:
        """Change one metadata key of an archived game.

        Returns False if the game is in Redis, or if the caller must try again.

        The copy is written first, and then the game gets a new mark. That makes any process that is
        waking the game read its metadata again. If that process finished first, this returns False.
        """
        mark, found = self._find(game_id)
        if mark is None:
            return False
        if found is None:
            raise NoSuchGame
        was = found.metadata.get(key)
        if (snapshot := change(was)) != was:
            self._throttle.charge(_EVENTS_A_WRITE + found.game.seq // 10)
            copy = self.copies.get(game_id)
            if not (copy and copy.head.version == found.version):
                return False
            metadata = {name: x for name, x in {**copy.metadata, key: snapshot}.items() if x}
            head = copy.head._replace(version=new_version())
            if not self.copies.put(game_id, Copy(head, copy.events, metadata), copy.head):
                return False
        game = found.game
        return self._marks.renew(game_id, mark, (game.seq, game.hash), is_over=game.table.is_over)

    def archive(self, records: Sequence[GameRecord], game: RecordedGame) -> bool:
        """Move a game to the archive. Returns False if the game has changed meanwhile.

        `records` are its whole stream, already checked.
        """
        earlier = self.copies.head(game.id)
        if earlier and not _passes_through(records, earlier[:2]):
            if self._redis.xlen(keys.EVENTS(game.id)) != game.seq:
                return False
            raise _forked(game.id, earlier)
        leaving = self._marks.look(game.id, metadata_keys(game.id, game.table.setup.seats))
        metadata = {x: found for x in leaving.metadata if (found := snapshots.take(self._redis, x))}
        head = Head(game.seq, game.hash, game.table.is_over, new_version())
        # Metadata that was read after the game had left would be empty.
        if not self.is_in_redis(game.id):
            return False
        if not self.copies.put(game.id, Copy(head, packing.pack(records), metadata), earlier):
            return False
        copy = self._read(game.id)
        if copy is None or _rows(copy.metadata) != _rows(metadata):
            return False
        if any(read != written for read, written in zip_longest(copy.records(), records)):
            return False
        return self._marks.begin(leaving, head[:2], head[:2], is_over=head.is_over)

    def check_against_copy(self, game_id: str, history: Callable[[], Iterable[GameRecord]]) -> None:
        """Raise `DamagedGame` if the archive has seen an event that the game lacks."""
        if (earlier := self.copies.head(game_id)) and not _passes_through(history(), earlier[:2]):
            raise _forked(game_id, earlier)

    def take_later_copy(self, game_id: str) -> None:
        """Switch to the archive's copy if Redis has lost writes and is behind it.

        The copy must contain every event that Redis has.
        """
        mark, head = self._marks.mark(game_id), self.copies.head(game_id)
        newest = cast("list[codec.Entry]", self._redis.xrevrange(keys.EVENTS(game_id), count=1))
        if not (head and (mark or newest)):
            return
        known = (
            head_in(mark)
            if mark
            else (int(newest[0][0].partition(b"-")[0]), codec.stored_hash(newest[0]))
        )
        if known[0] >= head.seq or not (copy := self._read(game_id)):
            return
        if mark and _passes_through(copy.records(), known):
            self._marks.renew(game_id, mark, head[:2], is_over=head.is_over)
        elif _passes_through(copy.records(), known):
            leaving = self._marks.look(game_id, metadata_keys(game_id, copy.game.table.setup.seats))
            self._marks.begin(leaving, known, head[:2], is_over=head.is_over)

    def as_found(self, game_id: str) -> Iterator[dict[str, object]]:
        """The public part of each event in the archive's copy, unchecked."""
        if not (copy := self.copies.get(game_id)):
            return
        try:
            for event in self._open(game_id, copy).public_part():
                yield {"game": game_id, **event._asdict(), "data": read_json(event.data)}
        except ValueError:
            nothing = packing.Public(1, 1, "", "", b"", GENESIS, "")
            yield {"game": game_id, **nothing._asdict(), "data": {}}

    def _find(self, game_id: str) -> tuple[str | None, ArchivedGame | None]:
        while (mark := self._marks.mark(game_id)) is not None:
            head = self.copies.head(game_id)
            with self._lock:
                found = self._cache.get(game_id)
            if head and not (found and found.version == head.version):
                has_same_events = found is not None and found.game.hash == head.hash
                self._throttle.charge(head.seq // 10 if has_same_events else head.seq)
                found = self._read(game_id, found)
            game = found.game if head and found else None
            if game and (head_in(mark) == (game.seq, game.hash) if mark else game.table.is_over):
                return mark, found
            if not (game or mark):
                return mark, None
            if self._marks.mark(game_id) == mark:
                damage = DamagedGame(game_id, game.seq + 1 if game else 1, "is missing")
                damage.intact = game
                raise damage
        return None, None

    def _read(self, game_id: str, earlier: ArchivedGame | None = None) -> ArchivedGame | None:
        """Read and cache the copy. If its events are those of `earlier`, skip unpacking them."""
        try:
            if not (copy := self.copies.get(game_id)):
                return None
            digest = sha256(copy.events).digest()
            if earlier and earlier.digest == digest:
                events, game = earlier.events, earlier.game
            else:
                events, game = self._unpack(game_id, copy)
        except ValueError as error:
            raise DamagedGame(game_id, 1, "cannot be read from the archive") from error
        if (game.seq, game.hash) != copy.head[:2]:
            raise DamagedGame(game_id, game.seq, "does not match its hash")
        found = ArchivedGame(copy.head.version, digest, events, game, copy.metadata)
        with self._lock, suppress(ValueError):  # A game may be too long for the cache.
            self._cache[game_id] = found
        return found

    def _unpack(self, game_id: str, copy: Copy) -> tuple[list[GameRecord] | Opened, RecordedGame]:
        opened, records = self._open(game_id, copy), []
        for record, game in self._throttle.paced(opened.unpack()):
            if game.seq <= _KEPT_UNPACKED:
                records.append(record)
        return records if len(records) == game.seq else opened, game

    def _open(self, game_id: str, copy: Copy) -> Opened:
        if len(copy.events) < _QUICKLY_INFLATED_BYTES:
            return Opened(game_id, copy.events)
        return Opened(
            game_id, copy.events, lambda x: self._throttle.aside(partial(bz2.decompress, x))
        )


def _passes_through(records: Iterable[GameRecord], head: tuple[int, str]) -> bool:
    seq, digest = head
    return any(record.hash == digest for record in islice(records, seq - 1, seq))


def _forked(game_id: str, copy: Head) -> DamagedGame:
    return DamagedGame(game_id, copy.seq, "is in the archive, but is not so in Redis")


def _rows(metadata: Mapping[str, Snapshot]) -> dict[str, list[list[bytes]]]:
    return {name: each.rows for name, each in metadata.items()}
