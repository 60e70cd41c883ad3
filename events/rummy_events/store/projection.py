"""Something that is kept for quick reading, follows an aggregate, and can be rebuilt from it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Literal, TypeAlias

from sqlalchemy import Table

from rummy_proof.chain.records import H

KeptIn: TypeAlias = Literal["redis", "archive"]


class Projection(ABC, Generic[H]):
    follows: str
    """The aggregate's name."""
    kept_in: KeptIn
    """One in Redis is updated by the writer, or by the sweeper if the writer dies. One in the
    archive is updated by the archivist, so that a slow database delays no write."""
    primary_tables: Sequence[Table] = ()
    """Tables that a rebuild cannot fill. A backup reads them before the streams that they name."""

    @abstractmethod
    def is_changed_by(self, before: H, after: H) -> bool:
        """Whether a write calls for `update`. A stream's first write always does."""

    @abstractmethod
    def update(self, head: H) -> None:
        """Follow the stream up to `head`. This may be repeated, or come after a later head's."""

    def update_early(self, head: H, timeout: float) -> None:
        """The writer calls this ahead of the archivist, so that a caller sees their own change."""
        return

    def catch_up(self) -> int:
        """Do some of the work that spans streams. The archivist calls this until it returns 0."""
        return 0

    def clear(self) -> None:
        """Called before a restore, after which some of the streams may no longer exist."""
        return

    def rebuild(self, head: H) -> None:
        """Like `update`, but trusts nothing stored, which may be wrong or ahead of `head`."""
        self.update(head)

    def finish_rebuild(self) -> None:
        """Called once every stream has been through `rebuild`."""
        return
