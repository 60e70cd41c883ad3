"""A tournament as of some event."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rummy_game.results import Effect
from rummy_refusals import Refusal
from rummy_tournament import ids
from rummy_tournament.events import (
    By,
    DropReason,
    Entries,
    Moment,
    Official,
    Score,
    Summary,
    TournamentCreated,
    WithdrawnBy,
)
from rummy_tournament.ids import Place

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


class Ruling(NamedTuple):
    at: Moment
    by: Official
    effect: Effect


class Game(Struct, frozen=True, gc=False):
    id: str
    entries: Entries
    is_playoff: bool
    set_at: Moment
    is_stop_ordered: bool = False
    summary: Summary | None = None
    """None until its end is recorded."""
    absent: Entries = ()
    rulings: tuple[Ruling, ...] = ()
    dropped: DropReason | None = None

    @property
    def effect(self) -> Effect | None:
        """That of the latest ruling, which is the one that counts."""
        return self.rulings[-1].effect if self.rulings else None

    @property
    def operator_rulings(self) -> int:
        return sum(each.by == "operator" for each in self.rulings)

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


class Tournament(Struct, frozen=True, gc=False):
    id: str
    """This is also the `host` of its games."""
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
    ended_at: Moment | None = None
    cancelled_by: By | None = None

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

    @property
    def members(self) -> set[str]:
        """The director, and the players who have entered or asked to, and not left before the
        start."""
        players = (x for entry in self.seeds or self.entered for x in self.entries[entry].players)
        return {self.terms.director, *self.proposals, *players}

    @property
    def games(self) -> Iterator[Game]:
        return (game for round in self.rounds for table in round.tables for game in table.games)

    def is_in_progress(self, round: int) -> bool:
        return self.status == "playing" and self.rounds[round - 1].ended_at is None

    def entry_of(self, player: str) -> int | None:
        """The player's latest entry, even if it has been withdrawn."""
        numbers = reversed(range(len(self.entries)))
        return next((each for each in numbers if player in self.entries[each].players), None)

    def takes_part(self, player: str) -> bool:
        """Whether the player has had an entry at any time since the start."""
        return self.entry_of(player) in self.seeds

    def open_game_of(self, entry: int) -> str | None:
        """The game that the entry has yet to finish, of those that count."""
        games = (self.game(each) for each in self.open_games)
        return next((x.id for x in games if entry in x.entries and not x.dropped), None)

    def table_at(self, place: Place) -> Table:
        return self.rounds[place.round - 1].tables[place.table]

    def place_of(self, game: str) -> Place:
        return self._find(game)[0]

    def game(self, game: str) -> Game:
        return self._find(game)[1]

    def _find(self, game: str) -> tuple[Place, Game]:
        place = ids.place_of(game)
        if place and 1 <= place.round <= self.round:
            for table in self.rounds[place.round - 1].tables[place.table : place.table + 1]:
                for each in table.games:
                    if each.id == game:
                        return place, each
        raise NoSuchGame


class NoSuchGame(Refusal, LookupError):
    """It refuses a request. While events are folded, it shows that one does not fit."""

    def __init__(self) -> None:
        super().__init__("not_found", "This tournament has no such game.")
