"""What has happened in a tournament. These names and fields are the stored format.

Events record outcomes, so that folding them needs no rule. They hold ids, and never a name or a
note. Rounds are numbered from 1. Entries, and the tables of a round, are numbered from 0.
"""

from typing import ClassVar, Literal, TypeAlias, get_args

from msgspec import Struct

from rummy_game.events import Options, Visibility
from rummy_game.results import Effect

Moment: TypeAlias = str
"""A time as the ledger writes it, so that text order is time order."""
Entries: TypeAlias = tuple[int, ...]
Format: TypeAlias = Literal["swiss", "round_robin", "knockout"]
Official: TypeAlias = Literal["director", "operator"]
By: TypeAlias = Literal["director", "operator", "clock"]
WithdrawnBy: TypeAlias = Literal["player", "director", "operator", "forfeits"]
DropReason: TypeAlias = Literal["void", "needless"]


class _Data(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    pass


class GameTerms(_Data, frozen=True):
    """The settings of every game in the tournament."""

    ruleset: str
    revision: int
    seats: int
    options: Options
    turn_seconds: int
    rated: bool
    sides: tuple[tuple[int, ...], ...]
    """The seats of each side. An entry fills one side."""


class TournamentCreated(_Data, frozen=True):
    type: ClassVar[str] = "tournament_created"
    director: str
    format: Format
    revision: int
    """The revision of the pairing code."""
    game: GameTerms
    rounds: int | None
    """Only `swiss` has a set number."""
    visibility: Visibility
    starts_at: Moment | None
    show_seconds: int
    break_seconds: int | None
    most_entries: int
    parts: int
    """How many parts make one point. Points are stored in parts, so they are whole numbers."""


class PartnersNamed(_Data, frozen=True):
    """The player will enter with these partners, once they agree. An empty list takes that back."""

    type: ClassVar[str] = "partners_named"
    player: str
    partners: tuple[str, ...]


class Entered(_Data, frozen=True):
    type: ClassVar[str] = "entered"
    entry: int
    players: tuple[str, ...]
    """The last of them made the request."""


class EntryWithdrawn(_Data, frozen=True):
    type: ClassVar[str] = "entry_withdrawn"
    entry: int
    by: WithdrawnBy


class EntryReinstated(_Data, frozen=True):
    """Before the next round was paired, a ruling lifted a forfeit that had put the entry out."""

    type: ClassVar[str] = "entry_reinstated"
    entry: int


class TournamentStarted(_Data, frozen=True):
    type: ClassVar[str] = "tournament_started"
    by: By
    seeds: Entries
    """The best first."""


class RoundPaired(_Data, frozen=True):
    type: ClassVar[str] = "round_paired"
    round: int
    by: By
    tables: tuple[Entries, ...]
    byes: Entries


class GameSet(_Data, frozen=True):
    """The server must now create this game. Any scores that the table had are taken back."""

    type: ClassVar[str] = "game_set"
    round: int
    table: int
    game: str
    entries: Entries
    """In the order of the sides. Bots take the sides that are left."""
    is_playoff: bool = False


class TableMissed(_Data, frozen=True):
    """These entries forfeit the table, because they had withdrawn when it needed a game."""

    type: ClassVar[str] = "table_missed"
    round: int
    table: int
    entries: Entries


class SeatSummary(_Data, frozen=True):
    side: int
    won: bool
    finished: bool
    """False if the seat resigned, ended fewer than half of its own turns, or deserted the game."""
    resigned: bool
    lasted: int
    """The hand that eliminated the seat, or else one more than the number of hands."""
    score: int
    """Negated where the lowest score wins, so that higher is always better."""


class Summary(_Data, frozen=True):
    """All that a tournament needs to know of a game that it waits for no longer."""

    game: str
    seq: int
    hash: str
    """With `seq`, it names the game's last event. `seq` is 0 if the game's record was damaged."""
    seats: tuple[SeatSummary, ...] = ()
    """Empty if the game was never dealt."""
    is_stopped: bool = False
    """Whether it was stopped for any reason but desertion, or the operator cancelled it."""
    is_deserted: bool = False
    """Whether all its people stayed away too long. A rated game may go on even so."""
    quit: tuple[int, ...] = ()
    """If it was never dealt, the sides that declined, left or withheld a reveal."""
    unseated: tuple[int, ...] = ()
    """If it was never dealt, the sides that had an empty seat."""


class GameRecorded(_Data, frozen=True):
    type: ClassVar[str] = "game_recorded"
    summary: Summary
    absent: Entries = ()
    """If the game was never dealt, the entries that forfeit for that."""


class StopOrdered(_Data, frozen=True):
    """The director wants the game stopped. The operator stops a game without the tournament."""

    type: ClassVar[str] = "stop_ordered"
    game: str


class GameRuled(_Data, frozen=True):
    type: ClassVar[str] = "game_ruled"
    game: str
    by: Official
    effect: Effect


class GameDropped(_Data, frozen=True):
    """The game never counts again."""

    type: ClassVar[str] = "game_dropped"
    game: str
    reason: DropReason
    """`void`: it was stopped or made void, and its table starts again. `needless`: a ruling on an
    earlier game, or the tournament's cancellation, left it nothing to decide."""


class Score(_Data, frozen=True):
    """What one entry got from one table."""

    entry: int
    points: int
    """In parts of a point."""
    margin: int = 0
    forfeited: bool = False
    is_unplayed_win: bool = False
    goes_on: bool = False
    """Only in `knockout`. At the last table, it marks the champion."""


class TableScored(_Data, frozen=True):
    """A ruling can cause the table to be scored again."""

    type: ClassVar[str] = "table_scored"
    round: int
    table: int
    scores: tuple[Score, ...]
    """In the order of the table's entries."""


class RoundEnded(_Data, frozen=True):
    type: ClassVar[str] = "round_ended"
    round: int


class TournamentFinished(_Data, frozen=True):
    type: ClassVar[str] = "tournament_finished"


class TournamentCancelled(_Data, frozen=True):
    type: ClassVar[str] = "tournament_cancelled"
    by: By


Event: TypeAlias = (
    TournamentCreated
    | PartnersNamed
    | Entered
    | EntryWithdrawn
    | EntryReinstated
    | TournamentStarted
    | RoundPaired
    | GameSet
    | TableMissed
    | GameRecorded
    | StopOrdered
    | GameRuled
    | GameDropped
    | TableScored
    | RoundEnded
    | TournamentFinished
    | TournamentCancelled
)

EVENT_TYPES: tuple[type[Event], ...] = get_args(Event)
