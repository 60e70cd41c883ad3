"""The event store: a repository for each aggregate, and the projections that follow them."""

from typing import Any, TypeVar

from redis import Redis

from rummy_events.store import stream_ids
from rummy_events.store.archive.database import Database
from rummy_events.store.base_store import BaseStore
from rummy_events.store.projection import Projection
from rummy_events.store.redis import keys
from rummy_events.store.repository import Repository
from rummy_proof import times
from rummy_refusals import TooNew

_R = TypeVar("_R", bound=Repository[Any, Any])


class EventStore(BaseStore):
    def __init__(self, redis: Redis, database: Database, replicas: int | None = None) -> None:
        super().__init__(redis, database, replicas)
        self.projections: list[Projection[Any]] = []
        self._repositories: dict[str, Repository[Any, Any]] = {}

    def add(self, repository: _R) -> _R:
        self._repositories[repository.aggregate.name] = repository
        return repository

    def add_projections(self, *projections: Projection[Any]) -> None:
        for projection in projections:
            self._repositories[projection.follows].projections.append(projection)
            self.projections.append(projection)

    @property
    def repositories(self) -> list[Repository[Any, Any]]:
        return list(self._repositories.values())

    def repository_of(self, stream: str) -> Repository[Any, Any]:
        aggregate, _ = stream_ids.split(stream)
        if aggregate not in self._repositories:
            raise TooNew("a kind of stream", aggregate)
        return self._repositories[aggregate]

    def metadata_keys(self, stream: str) -> list[str]:
        try:
            return self.repository_of(stream).archiver.metadata_keys(stream)
        except TooNew:
            return keys.metadata_of_any(stream)

    def all_streams(self) -> set[str]:
        """Every stream's id. This scans Redis and the archive, so use it only for maintenance."""
        return {*self.streams.ids(), *(stream for stream, _ in self.copies.heads())}

    def schedule_all(self) -> None:
        """Put every stream that is in Redis on the archivist's schedule."""
        for stream in self.streams.ids():
            self.archivist_schedule.expect(stream, 0, times.now())
