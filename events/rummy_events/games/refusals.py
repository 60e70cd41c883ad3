"""Each seat's refused commands, kept beside the game for "it wouldn't take my move"."""

from functools import partial
from typing import Final

import msgspec
from redis import Redis

from rummy_events.games.metadata import REFUSALS
from rummy_events.store.metadata import Metadata
from rummy_events.store.redis.snapshots import NO_EXPIRY, Snapshot
from rummy_game.commands import Command, name_of
from rummy_game.table import Table
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.views.refusals import RefusedCommand
from rummy_refusals import Refusal

KEPT_PER_SEAT: Final = 100
_LONGEST_COMMAND: Final = 500


class RefusalLog:
    """Each seat has its own stream, so that nobody can push out another seat's refusals."""

    def __init__(self, redis: Redis, metadata: Metadata) -> None:
        self._redis, self._metadata = redis, metadata

    def note(self, game: RecordedGame, seat: int, command: Command, refusal: Refusal) -> None:
        sent = msgspec.json.encode(command)
        if len(sent) > _LONGEST_COMMAND:
            sent = msgspec.json.encode({"type": name_of(command)})
        note = RefusedCommand(
            at=times.now(),
            seat=seat,
            hand=game.table.hand,
            seq=game.seq,
            command=msgspec.Raw(sent),
            code=refusal.code,
            detail=refusal.detail,
        )
        key, text = REFUSALS(game.id, seat), msgspec.json.encode(note)
        add = ("XADD", key, "MAXLEN", KEPT_PER_SEAT, "*", "note", text)
        self._metadata.run(game.id, key, add, partial(_added, key, text))

    def seen_by(self, table: Table, viewer: int | None) -> list[RefusedCommand]:
        """The refusals that `viewer` may read.

        A refused command can name cards in a hand, so only its own seat sees it until the hand
        ends.
        """
        read = partial(self._metadata.read, table.id)
        notes = [
            msgspec.json.decode(fields[b"note"], type=RefusedCommand)
            for key in (REFUSALS(table.id, seat) for seat in range(len(table.seats)))
            for _, fields in read(key, self._redis.xrange, Snapshot.entries) or ()
        ]
        finished = table.hands_finished
        shown = (note for note in notes if note.seat == viewer or note.hand <= finished)
        return sorted(shown, key=lambda note: note.at)


def _added(key: str, note: bytes, snapshot: Snapshot | None) -> Snapshot:
    """The stream of refusals with `note` added, as `XADD` would leave it."""
    if snapshot and any(row[-1] == note for row in snapshot.rows):
        return snapshot
    newest = int(snapshot.last_id.partition(b"-")[0]) if snapshot else 0
    entry = b"%d-0" % max(times.epoch_milliseconds(times.now()), newest + 1)
    rows = [*(snapshot.rows if snapshot else ()), [entry, b"note", note]]
    return Snapshot(key, "stream", NO_EXPIRY, rows[-KEPT_PER_SEAT:], entry)
