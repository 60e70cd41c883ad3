"""Games at rest: reading one from the archive, moving one there, and bringing one back."""

import bz2
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, zip_longest
from threading import Lock
from typing import Final, NamedTuple, cast

from cachetools import LRUCache
from redis import Redis

from rummy_events import times
from rummy_events.archive import packing
from rummy_events.archive.copies import Copies, Copy, Head, new_version
from rummy_events.archive.database import Database
from rummy_events.archive.packing import Opened
from rummy_events.chain.fold import Game
from rummy_events.chain.records import GENESIS, Record
from rummy_events.json_text import read_json
from rummy_events.ledger.effort import Effort
from rummy_events.store import codec, keys, snapshots
from rummy_events.store.agenda import Agenda
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.store.resting import Resting, head_in, papers_of
from rummy_events.store.snapshots import Command, Snapshot

_CACHED_EVENTS: Final = 50_000
# A longer game is kept packed, in a fifth of the memory, and its events are unpacked when read.
_KEPT_UNPACKED: Final = 3000
_QUICKLY_INFLATED_BYTES: Final = 20_000


class AtRest(NamedTuple):
    version: str
    events: list[Record] | Opened
    game: Game
    papers: Mapping[str, Snapshot]

    def records(self, after: int = 0) -> Iterator[Record]:
        if isinstance(self.events, list):
            return iter(self.events[after:])
        return (record for record, _ in self.events.unpack(after))

    def weight(self) -> int:
        return self.game.seq if isinstance(self.events, list) else self.game.seq // 5


class Vault:
    def __init__(self, redis: Redis, database: Database, effort: Effort) -> None:
        self.copies, self.agenda = Copies(database), Agenda(redis, "archive")
        """Every game and dispute that is in Redis has a place on this agenda."""
        self._redis, self._resting, self._effort = redis, Resting(redis), effort
        self._cache: LRUCache[str, AtRest] = LRUCache(_CACHED_EVENTS, AtRest.weight)
        self._lock = Lock()

    def find(self, game_id: str) -> AtRest | None:
        """None while the game is in Redis, or if it is nowhere."""
        return self._find(game_id)[1]

    def is_in_redis(self, game_id: str) -> bool:
        return self._resting.mark(game_id) is None

    def has_reached(self, game_id: str, seq: int) -> bool:
        """Whether the game is at rest at that event or a later one."""
        if mark := self._resting.mark(game_id):
            return head_in(mark)[0] >= seq
        head = None if mark is None else self.copies.head(game_id)
        return head is not None and head.is_over and head.seq >= seq

    def is_new(self, game_id: str) -> bool:
        """Of an id that was drawn lately. The archive is not asked, so it may be down."""
        return self._resting.mark(game_id) == ""

    def hold(self, game_id: str) -> None:
        """Have the game in Redis for the next few seconds, to write to it or to its papers."""
        while not self._resting.hold(game_id):
            mark, found = self._find(game_id)
            if mark is None:
                continue
            if found is None:
                raise NoSuchGame
            # Both before and after, since the archivist drops a game that it finds at rest.
            self.agenda.expect(game_id, 0, times.now())
            self._effort.charge(found.game.seq)
            self._resting.end(game_id, mark, self._effort.paced(_commands(game_id, found)))
            self.agenda.expect(game_id, 0, times.now())

    def put_to_rest(self, records: Sequence[Record], game: Game) -> bool:
        """`records` are the whole stream, checked. False if the game has changed meanwhile."""
        earlier = self.copies.head(game.id)
        if earlier and not _passes_through(records, earlier[:2]):
            if self._redis.xlen(keys.EVENTS(game.id)) != game.seq:
                return False
            raise _forked(game.id, earlier)
        leaving = self._resting.look(game.id, papers_of(game.id, game.table.setup.seats))
        papers = {x: found for x in leaving.papers if (found := snapshots.take(self._redis, x))}
        head = Head(game.seq, game.hash, game.table.is_over, new_version())
        # Papers that were read after the game had left would be empty.
        if not self.is_in_redis(game.id):
            return False
        if not self.copies.put(game.id, Copy(head, packing.pack(records), papers), earlier):
            return False
        copy = self._read(game.id)
        if copy is None or _rows(copy.papers) != _rows(papers):
            return False
        if any(read != written for read, written in zip_longest(copy.records(), records)):
            return False
        return self._resting.begin(leaving, head[:2], head[:2], is_over=head.is_over)

    def check_against_copy(self, game_id: str, history: Callable[[], Iterable[Record]]) -> None:
        """Raise `DamagedGame` if the archive has seen an event that the game lacks."""
        if (earlier := self.copies.head(game_id)) and not _passes_through(history(), earlier[:2]):
            raise _forked(game_id, earlier)

    def take_later_copy(self, game_id: str) -> None:
        """For a Redis that has gone back in time. The copy must hold all that Redis has."""
        mark, head = self._resting.mark(game_id), self.copies.head(game_id)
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
            self._resting.renew(game_id, mark, head[:2])
        elif _passes_through(copy.records(), known):
            leaving = self._resting.look(game_id, papers_of(game_id, copy.game.table.setup.seats))
            self._resting.begin(leaving, known, head[:2], is_over=head.is_over)

    def as_found(self, game_id: str) -> Iterator[dict[str, object]]:
        """The public part of whatever copy there is, with nothing checked."""
        if not (copy := self.copies.get(game_id)):
            return
        try:
            for event in self._open(game_id, copy).public_part():
                yield {"game": game_id, **event._asdict(), "data": read_json(event.data)}
        except ValueError:
            nothing = packing.Public(1, 1, "", "", b"", GENESIS, "")
            yield {"game": game_id, **nothing._asdict(), "data": {}}

    def _find(self, game_id: str) -> tuple[str | None, AtRest | None]:
        while (mark := self._resting.mark(game_id)) is not None:
            head = self.copies.head(game_id)
            with self._lock:
                found = self._cache.get(game_id)
            if head and not (found and found.version == head.version):
                self._effort.charge(head.seq)
                found = self._read(game_id)
            game = found.game if head and found else None
            if game and (head_in(mark) == (game.seq, game.hash) if mark else game.table.is_over):
                return mark, found
            if not (game or mark):
                return mark, None
            if self._resting.mark(game_id) == mark:
                damage = DamagedGame(game_id, game.seq + 1 if game else 1, "is missing")
                damage.intact = game
                raise damage
        return None, None

    def _read(self, game_id: str) -> AtRest | None:
        try:
            if not (copy := self.copies.get(game_id)):
                return None
            opened, records = self._open(game_id, copy), []
            for record, game in self._effort.paced(opened.unpack()):
                if game.seq <= _KEPT_UNPACKED:
                    records.append(record)
        except ValueError as error:
            raise DamagedGame(game_id, 1, "cannot be read from the archive") from error
        if (game.seq, game.hash) != copy.head[:2]:
            raise DamagedGame(game_id, game.seq, "does not match its hash")
        events = records if len(records) == game.seq else opened
        found = AtRest(copy.head.version, events, game, copy.papers)
        with self._lock, suppress(ValueError):  # A game may be too long for the cache.
            self._cache[game_id] = found
        return found

    def _open(self, game_id: str, copy: Copy) -> Opened:
        if len(copy.events) < _QUICKLY_INFLATED_BYTES:
            return Opened(game_id, copy.events)
        return Opened(
            game_id, copy.events, lambda x: self._effort.aside(partial(bz2.decompress, x))
        )


def _passes_through(records: Iterable[Record], head: tuple[int, str]) -> bool:
    seq, digest = head
    return any(record.hash == digest for record in islice(records, seq - 1, seq))


def _forked(game_id: str, copy: Head) -> DamagedGame:
    return DamagedGame(game_id, copy.seq, "is in the archive, but is not so in Redis")


def _commands(game_id: str, found: AtRest) -> Iterator[Command]:
    stream = keys.EVENTS(game_id)
    for record in found.records():
        yield "XADD", stream, *codec.entry_of(record)
    for paper in found.papers.values():
        yield from paper.commands()
    yield "SET", keys.NOTES(game_id), "{}", "NX"


def _rows(papers: Mapping[str, Snapshot]) -> dict[str, list[list[bytes]]]:
    return {name: each.rows for name, each in papers.items()}
