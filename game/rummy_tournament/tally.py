"""How a table's entries stand after its games so far, as played or as ruled."""

from msgspec import UNSET

from rummy_game.results import Result, SeatResult
from rummy_tournament.events import Entries, Summary
from rummy_tournament.state import Game, Table


def is_void(game: Game) -> bool:
    """Whether the game ended with no result. A table cancelled by nobody's fault has none."""
    if game.summary is None:
        return False
    effect = game.effect.type if game.effect else "stands"
    if not game.was_dealt:
        return effect == "void" or not game.absent
    return effect == "void" or (game.summary.is_stopped and effect == "stands")


class Tally:
    def __init__(self, table: Table) -> None:
        self.entries = table.entries
        self.forfeits = set(table.missed)
        self.halves: set[int] = set()
        """The entries whose game was void, and who have had no other."""
        self.margins = dict.fromkeys(table.entries, 0)
        self.played = 0
        """How many dealt games count. All but the first are play-offs."""
        self.void: Game | None = None
        """The last game, if it was void. The table then gets no more."""
        self._finishes: dict[int, tuple[int, ...]] = dict.fromkeys(table.entries, ())
        for game in table.games:
            if game.summary and not game.dropped and not self._is_moot(game):
                self._add(game, game.summary)

    @property
    def yet_to_play(self) -> Entries:
        """Until a game has been played, the entries that still have a right to one."""
        done = self.entries if self.played else self.forfeits | self.halves
        return tuple(entry for entry in self.entries if entry not in done)

    def merit(self, entry: int) -> tuple[int, ...]:
        """Higher is better. A play-off only parts entries that were level before it."""
        if entry in self.forfeits:
            return (0,)
        return (1,) if entry in self.halves else (2, *self._finishes[entry])

    def _is_moot(self, game: Game) -> bool:
        """Whether a ruling has taken away the tie that a play-off was for."""
        if not game.is_playoff:
            return False
        if not self.played or (self.void and self.void.was_dealt):
            return True
        merits = [self.merit(entry) for entry in game.entries if entry not in self.forfeits]
        return len(merits) < 2 or len(set(merits)) > 1

    def _add(self, game: Game, summary: Summary) -> None:
        self.void = game if is_void(game) else None
        if self.void:
            if not self.played:
                self.halves.update(set(game.entries) - self.forfeits)
            return
        self.halves.difference_update(game.entries)
        self.forfeits.update(game.absent)
        if game.was_dealt:
            self._add_played(game, summary)

    def _add_played(self, game: Game, summary: Summary) -> None:
        seats, scores = _as_ruled(game, summary), {}
        is_awarded = game.effect is not None and game.effect.seat is not UNSET
        for side, entry in enumerate(game.entries):
            own = [seat for seat in seats if seat.side == side]
            won = any(seat.won for seat in own)
            lasted, scores[entry] = max(seat.merit for seat in own)
            self._finishes[entry] += (won, lasted, scores[entry])
            if not (any(seat.finished for seat in own) or (won and is_awarded)):
                self.forfeits.add(entry)
        for entry, score in scores.items():
            self.margins[entry] += score - max(scores[x] for x in scores if x != entry)
        self.played += 1


def _as_ruled(game: Game, summary: Summary) -> tuple[SeatResult, ...]:
    """The game's own rule for a forfeit is used, so that the two name the same winner."""
    seats = tuple(
        SeatResult(None, x.side, x.won, x.finished, x.resigned, False, (x.lasted, x.score))
        for x in summary.seats
    )
    return Result("", seats, counts=True, can_count=True).ruled(game.effect).seats
