"""What can go wrong in the store."""

from typing import Any, Final

from redis import RedisError

from rummy_events.store import stream_ids
from rummy_refusals import Refusal


class NotFound(Refusal):
    """The stream does not exist, or is private. A stranger must not be able to tell which."""

    def __init__(self, aggregate: str) -> None:
        super().__init__("not_found", f"There is no such {aggregate}, or it is private.")


class AlreadyExists(Exception):
    """A stream was to be created, and its id is taken."""


class Damaged(Exception):
    """A stream is not as the server wrote it. The message never quotes it: it may hold secrets."""

    def __init__(self, stream: str, seq: int, fault: str) -> None:
        aggregate, own_id = stream_ids.split(stream)
        super().__init__(
            f"The stored record of {aggregate} {own_id} is damaged: event {seq} {fault}."
        )
        self.aggregate, self.seq = aggregate, seq
        self.intact: Any = None
        """The stream's head just before the damage, where known."""


class StoreError(Exception):
    """The store failed. A write may have been stored even so. The message is safe to log."""


class NotReplicated(StoreError):
    """Too few replicas confirmed a write."""


class ArchiveUnavailable(StoreError):
    """The archive cannot be used now."""


class QueryFailed(StoreError):
    """The archive is up, and rejected a statement: a bug, or tables that were changed by hand."""


STORE_ERRORS: Final = (StoreError, RedisError)
"""Catch these to outlive any failure of the store. Redis's own messages may quote hidden cards."""
