"""Receives an uploaded export, checks that it is readable, and stores it for a worker."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from typing import Any, Final

import msgspec

from rummy_events.audits.replays import Upload
from rummy_events.audits.uploads import new_upload_id
from rummy_events.store.errors import STORE_ERRORS
from rummy_proof.chain.export import (
    IS_A_TOURNAMENT,
    MAX_UPLOAD_BYTES,
    Reading,
    Unreadable,
    receipt_of,
)
from rummy_proof.json_stream import Items
from rummy_refusals import invalid
from rummy_service.wiring import Services
from rummy_tournament.events import TournamentCreated

# A real event takes over 200 bytes, so only a list of something else can reach this count.
_MOST_EVENTS: Final = MAX_UPLOAD_BYTES // 200


class Intake(AbstractContextManager["Intake"]):
    """Receives one upload. On exit the stored events are deleted, unless `is_wanted` is set."""

    def __init__(self, services: Services, pay: Callable[[int], None]) -> None:
        self._pay = pay
        self._throttle, self._uploads = services.throttle, services.replays.uploads
        self._id, self._reading, self._digest = new_upload_id(), Reading(), sha256()
        self._taken: list[None] | None = None
        self.seats: int | None = None
        self.is_wanted = False

    def __exit__(self, *_: object) -> None:
        if self._taken is not None and not self.is_wanted:
            with suppress(*STORE_ERRORS):
                self._uploads.discard(self._id)

    @property
    def game(self) -> str:
        return self._reading.game

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    def receiving(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        """Pass the body through, calling `pay` for each piece.

        This is how a body with no declared length is charged.
        """
        for piece in self._throttle.paced(pieces):
            self._pay(len(piece))
            yield piece

    def take(self, events: Items) -> list[None]:
        """Store the events, and return a placeholder list for the parsed body.

        The placeholder is empty only if there were no events.
        """
        if self._taken is not None:
            raise invalid("export", "Cannot be read: the body holds two lists of events.")
        self._taken = []
        self._uploads.save(self._id, self._read(events, self._taken))
        return self._taken

    def finish(self, file: Any) -> Upload:
        """Check the rest of the export. `file` holds the placeholder from `take` as its events."""
        try:
            receipt = receipt_of(file)
            count = len(self._reading.export([], receipt).hashes)
        except Unreadable as error:
            raise invalid("export", f"Cannot be read: {error}.") from None
        beside = receipt, file.get("log"), file.get("rulings")
        self._digest.update(msgspec.json.encode(beside, order="sorted"))
        return Upload(self._id, count, *beside)

    def _read(self, events: Items, taken: list[None]) -> Iterator[bytes]:
        for count, (value, text) in enumerate(self._throttle.paced(events), 1):
            if count > _MOST_EVENTS:
                raise invalid("export", "Cannot be read: it has more events than any game.")
            if isinstance(value, dict) and value.get("type") == TournamentCreated.type:
                raise invalid("export", f"Cannot be read: {IS_A_TOURNAMENT}.")
            record = self._reading.add(value)
            if not taken:
                taken.append(None)
                self.seats = getattr(record.event, "seats", None) if record else None
            self._digest.update(text)
            yield text
