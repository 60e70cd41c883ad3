"""A tournament as of some event."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rummy_game.results import Effect
from rummy_refusals import Refusal
from rummy_tournament.events import (
    DropReason,
    Entries,
    Moment,
    Official,
    Score,
    Summary,
    TournamentCreated,
    WithdrawnBy,
)

Status: TypeAlias = Literal["open", "playing", "finished", "cancelled"]


class Withdrawal(NamedTuple):
    by: WithdrawnBy
    round: int
    """The latest round that had been paired, or 0 before the start."""


class Entry(Struct, frozen=True, gc=False):
    players: tuple[str, ...]
    withdrawal: Withdrawal | None = None

    @property
    def has_left(self) -> bool:
        """Whether a person withdrew it. No ruling undoes that."""
        return self.withdrawal is not None and self.withdrawal.by != "forfeits"


class Game(Struct, frozen=True, gc=False):
    id: str
    entries: Entries
    is_playoff: bool
    stop_by: Official | None = None
    summary: Summary | None = None
    """None until its end is recorded."""
    absent: Entries = ()
    effect: Effect | None = None
    """The latest ruling, which is the one that counts."""
    operator_rulings: int = 0
    dropped: DropReason | None = None

    @property
    def was_dealt(self) -> bool:
        return self.summary is not None and bool(self.summary.seats)


class Table(Struct, frozen=True, gc=False):
    """Entries that a round has put together. It can take several games to score them, or none."""

    entries: Entries
    games: tuple[Game, ...] = ()
    missed: Entries = ()
    scores: tuple[Score, ...] = ()
    """Empty until the table ends."""

    @property
    def going_on(self) -> list[int]:
        return [score.entry for score in self.scores if score.goes_on]


class Round(Struct, frozen=True, gc=False):
    tables: tuple[Table, ...]
    byes: Entries
    ended_at: Moment | None = None

    @property
    def going_on(self) -> list[int]:
        """In `knockout`, the entries that have earned a place in the next round."""
        return [*self.byes, *(entry for table in self.tables for entry in table.going_on)]


class Place(NamedTuple):
    round: int
    table: int


class Tournament(Struct, frozen=True, gc=False):
    id: str
    """Its stream's id. This is also the `host` of its games."""
    terms: TournamentCreated
    proposals: Mapping[str, tuple[str, ...]]
    """The partners that each player has named, until they all agree."""
    open_games: Mapping[str, Place]
    """The games that have been set, and whose end is not yet recorded."""
    status: Status = "open"
    entries: tuple[Entry, ...] = ()
    seeds: Entries = ()
    """The entries that have taken part, the best first. Empty before the start."""
    rounds: tuple[Round, ...] = ()

    @property
    def round(self) -> int:
        return len(self.rounds)

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def is_over(self) -> bool:
        """Whether only a ruling can still change it. A game in play outlasts a cancellation."""
        return self.has_ended and not self.open_games

    @property
    def is_between_rounds(self) -> bool:
        return self.status == "playing" and self.rounds[-1].ended_at is not None

    @property
    def entered(self) -> list[int]:
        """The entries that have not been withdrawn, in order of entry."""
        return [number for number, entry in enumerate(self.entries) if not entry.withdrawal]

    def is_in_progress(self, round: int) -> bool:
        return self.status == "playing" and self.rounds[round - 1].ended_at is None

    def entry_of(self, player: str) -> int | None:
        """The player's latest entry, even if it has been withdrawn."""
        numbers = reversed(range(len(self.entries)))
        return next((each for each in numbers if player in self.entries[each].players), None)

    def takes_part(self, player: str) -> bool:
        """Whether the player has had an entry at any time since the start."""
        return self.entry_of(player) in self.seeds

    def table_at(self, place: Place) -> Table:
        return self.rounds[place.round - 1].tables[place.table]

    def place_of(self, game: str) -> Place:
        if place := self.open_games.get(game):
            return place
        for round in range(self.round, 0, -1):
            for number, table in enumerate(self.rounds[round - 1].tables):
                for each in table.games:
                    if each.id == game:
                        return Place(round, number)
        raise NoSuchGame

    def game(self, game: str) -> Game:
        return next(each for each in self.table_at(self.place_of(game)).games if each.id == game)


class NoSuchGame(Refusal, LookupError):
    """It refuses a request. While events are folded, it shows that one does not fit."""

    def __init__(self) -> None:
        super().__init__("not_found", "This tournament has no such game.")
