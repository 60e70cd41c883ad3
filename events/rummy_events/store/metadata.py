"""A stream's metadata: Redis keys that are outside its hash chain, and so can be changed or erased.

Every stream has idempotency keys and labels, which are a JSON object of its users' text. Metadata
is archived together with the stream, and is read and written wherever the stream is.
"""

from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar, cast

import msgspec

from rummy_events.store.archiver import Archiver
from rummy_events.store.base_store import BaseStore
from rummy_events.store.errors import Damaged
from rummy_events.store.redis import keys, scripts, snapshots
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.redis.snapshots import Change, Command, Snapshot
from rummy_events.store.redis.streams import Repeat, read_note

_T = TypeVar("_T")

NO_LABELS: Final = b"{}"


class Metadata:
    def __init__(self, store: BaseStore, archiver: Archiver[Any]) -> None:
        self._redis, self._replicas, self._archiver = store.redis, store.replicas, archiver
        self._look = scripts.load(self._redis, "metadata_digest", "metadata_look")
        self._write = scripts.load(self._redis, "metadata_digest", "commands", "metadata_write")

    def labels(self, stream: str) -> bytes:
        return self.string(stream, keys.LABELS(stream)) or NO_LABELS

    def labels_as(self, kind: type[_T], stream: str) -> _T:
        try:
            return msgspec.json.decode(self.labels(stream), type=kind)
        except ValueError:
            raise Damaged(stream, 1, "has labels that cannot be read") from None

    def change_labels(self, stream: str, change: Callable[[bytes], bytes]) -> None:
        def replace(was: Snapshot | None) -> Snapshot:
            return Snapshot.of_string(key, change(was.rows[0][0] if was else NO_LABELS))

        self.change(stream, key := keys.LABELS(stream), replace)

    def request(self, stream: str, key: RequestKey) -> Repeat | None:
        note = self.field(stream, keys.REQUESTS(stream), key.name)
        return read_note(note) if note else None

    def string(self, stream: str, key: str) -> bytes | None:
        return self.read(stream, key, self._redis.get, lambda snapshot: snapshot.rows[0][0])

    def field(self, stream: str, key: str, field: bytes) -> bytes | None:
        def in_snapshot(snapshot: Snapshot) -> bytes | None:
            return next((value for name, value in snapshot.rows if name == field), None)

        return self.read(stream, key, lambda key: self._redis.hget(key, field), in_snapshot)

    def read(
        self,
        stream: str,
        key: str,
        fetch: Callable[[str], Any],
        in_snapshot: Callable[[Snapshot], _T],
    ) -> _T | None:
        """Read a key from Redis, else the archive, else Redis again in case it came back."""
        if not (value := fetch(key)):
            if archived := self._archiver.find(stream):
                return in_snapshot(archived.metadata[key]) if key in archived.metadata else None
            value = fetch(key)
        return cast("_T | None", value)

    def change(self, stream: str, key: str, change: Change) -> None:
        """Change a key, in Redis or the archive. Retry if the stream moves or a write wins."""
        while not self._archiver.change_metadata(stream, key, change):
            digest, snapshot = self._look((key,)), change(snapshots.take(self._redis, key))
            if self._run(stream, key, snapshot.commands() if snapshot else [("DEL", key)], digest):
                break
        self._replicas.catch_up(key)

    def run(self, stream: str, key: str, command: Command, same_change: Change) -> None:
        """A cheaper `change`, for what one Redis command can do. It waits for no replica."""
        while not (
            self._run(stream, key, [command])
            or self._archiver.change_metadata(stream, key, same_change)
        ):
            pass

    def _run(self, stream: str, key: str, commands: Iterable[Command], digest: bytes = b"") -> bool:
        """False if the stream is not in Redis, or the key no longer has that `digest`.

        One script checks and writes, or a write just after the stream was archived would be lost.
        """
        arguments = (digest, *snapshots.as_arguments(commands))
        return bool(self._write((keys.EVENTS(stream), key), arguments))
