"""Each seat's refused commands, kept beside the game for "it wouldn't take my move"."""

from typing import Final

import msgspec

from rummy_events.games.metadata import GameMetadata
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

    def __init__(self, metadata: GameMetadata) -> None:
        self._metadata = metadata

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
        self._metadata.add_refusal(game.id, seat, msgspec.json.encode(note), KEPT_PER_SEAT)

    def seen_by(self, table: Table, viewer: int | None) -> list[RefusedCommand]:
        """The refusals that `viewer` may read.

        A refused command can name cards in a hand, so only its own seat sees it until the hand
        ends.
        """
        notes = [
            msgspec.json.decode(fields[b"note"], type=RefusedCommand)
            for seat in range(len(table.seats))
            for _, fields in self._metadata.refusals(table.id, seat)
        ]
        finished = table.hands_finished
        shown = (note for note in notes if note.seat == viewer or note.hand <= finished)
        return sorted(shown, key=lambda note: note.at)
