"""A tournament as callers are sent it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from rummy_game.events import Options, Visibility
from rummy_game.results import Effect
from rummy_game.schema_types import Hash, RulesetId, SeatNumbers
from rummy_proof.chain.records import Record
from rummy_proof.chain.wire import Moment
from rummy_proof.views.receipts import ReceiptView
from rummy_tournament import events, pairing
from rummy_tournament.events import EVENT_TYPES, By, Official, WithdrawnBy
from rummy_tournament.standings import standings
from rummy_tournament.state import Game, Status, Table, Tournament

TournamentFormat: TypeAlias = Annotated[events.Format, Meta(title="TournamentFormat")]
TournamentStatus: TypeAlias = Annotated[Status, Meta(title="TournamentStatus")]
EntryNumbers: TypeAlias = Annotated[tuple[int, ...], Meta(title="EntryNumbers")]
_Names: TypeAlias = Mapping[str | None, str]


class TournamentEvent(Struct, frozen=True, gc=False):
    """It is hashed as a game's event is. `game` holds `tournament:` and the tournament's id."""

    game: str
    seq: int
    last: int
    """The `seq` of the last event that the same request caused."""
    at: Moment
    type: Annotated[str, Meta(extra_json_schema={"enum": [each.type for each in EVENT_TYPES]})]
    data: Raw
    prev: Hash
    hash: Hash


class TournamentGameTerms(Struct, frozen=True):
    """The settings of every game in the tournament."""

    ruleset: RulesetId
    revision: int
    seats: int
    options: Options
    turn_seconds: int
    rated: bool
    sides: tuple[SeatNumbers, ...]
    """The seats of each side. An entry fills one side."""


class TournamentEntry(Struct, frozen=True, gc=False):
    entry: int
    players: tuple[str, ...]
    names: list[str | None]
    """People's own text. Never render it as markup."""
    seed: int | None
    """From 1, for the best. Null before the start, and for an entry that left before it."""
    withdrawn: WithdrawnBy | None
    """Who withdrew it, if anybody has."""


class Proposal(Struct, frozen=True):
    """A player has named partners. The entry stands once they have all named each other."""

    player: str
    name: str | None
    partners: tuple[str, ...]


class TournamentGame(Struct, frozen=True, gc=False):
    id: str
    entries: EntryNumbers
    """In the order of the game's sides. Bots take the sides that are left."""
    status: Literal["open", "played", "cancelled", "stopped", "deserted"]
    """`open` until the tournament has recorded how it ended."""
    playoff: bool
    replaced: bool
    """Whether it can never count again."""
    ruled: Effect | None
    """The effect of the latest ruling."""
    ruled_by: Official | None
    absent: EntryNumbers
    """If it was cancelled, the entries that did not sit, left, withdrew or withheld a reveal."""
    stop_ordered: bool = False
    """Whether the director ordered it to be stopped. It may have been played out even so."""


class TournamentTable(Struct, frozen=True, gc=False):
    game: str | None
    """The latest game that was set for it. Null if a withdrawal left it none to play."""
    entries: EntryNumbers
    points: list[float] | None
    """For each of `entries`. Null until the table ends."""
    forfeits: EntryNumbers
    goes_on: EntryNumbers
    """Only in `knockout`. At the last table, it is the champion."""
    games: list[TournamentGame]
    """Oldest first. A table has more than one after a no-show, a void game or a tie."""
    was_set_again: bool
    """Whether a stopped or void game has been replaced here. That happens only once."""


class TournamentRound(Struct, frozen=True, gc=False):
    tables: list[TournamentTable]
    byes: EntryNumbers
    ended_at: Moment | None


class TournamentStanding(Struct, frozen=True, gc=False):
    """The standings go by these fields in turn: `reached`, `points`, `opponents`, the fewest
    `forfeits`, and `margin`. Entries that are level in all of them share a rank."""

    entry: int
    players: tuple[str, ...]
    names: list[str | None]
    """People's own text. Never render it as markup."""
    rank: int
    points: float
    opponents: float
    """For each round, the mean `points` of the table's other entries, added up. A bye or an
    unplayed win adds the entry's own."""
    forfeits: int
    margin: int
    """For each game, the entry's score less the best other entry's, added up. Higher is better in
    every ruleset."""
    reached: int | None
    """In `knockout`, the round that the entry has reached. The champion's is one past the last."""


class YouInATournament(Struct, frozen=True):
    entry: int | None
    """Your latest entry, even if it has been withdrawn."""
    game: str | None
    """The game at which you should now sit or play."""
    directs: bool
    """Whether you may start rounds and cancel the tournament."""
    may_rule: bool
    """Whether you may rule, stop games and remove entries."""


class TournamentView(Struct, frozen=True, kw_only=True):
    id: str
    seq: int
    """The last event that this view includes."""
    created_at: Moment
    status: TournamentStatus
    cancelled_by: By | None = None
    """`clock` means that it had fewer than two entries at `starts_at`."""
    name: str | None
    """The director's own text. Never render it as markup."""
    director: str
    director_name: str | None
    format: TournamentFormat
    revision: int
    """The revision of the pairing code."""
    game: TournamentGameTerms
    visibility: Visibility
    starts_at: Moment | None
    show_seconds: int
    break_seconds: int | None
    most_entries: int
    takes_entries: bool
    round: int
    """The latest round that has been paired, or 0."""
    last_round: int | None
    """How many rounds there will be, where that is known."""
    next_round_at: Moment | None
    """When the clock starts the next round. Null during a round, or if the director must."""
    entries: list[TournamentEntry]
    proposals: list[Proposal]
    rounds: list[TournamentRound]
    standings: list[TournamentStanding]
    """The best first."""
    champion: int | None
    """The entry that won alone, once the tournament has finished."""
    you: YouInATournament
    receipt: ReceiptView
    invite: str | UnsetType = UNSET
    """Only in the director's view of a private tournament. Whoever has it may watch and enter."""


def event_of(record: Record[events.Event, None]) -> TournamentEvent:
    place = record.stream, record.seq, record.last, record.at
    return TournamentEvent(*place, record.event.type, Raw(record.data), record.prev, record.hash)


def terms_of(game: events.GameTerms) -> TournamentGameTerms:
    return TournamentGameTerms(*(getattr(game, x) for x in TournamentGameTerms.__struct_fields__))


def last_round_of(state: Tournament) -> int | None:
    return pairing.last_round(state) if state.seeds else state.terms.rounds


def entries_of(state: Tournament, names: _Names) -> list[TournamentEntry]:
    seeds = {entry: seed for seed, entry in enumerate(state.seeds, 1)}
    return [
        TournamentEntry(
            number,
            entry.players,
            list(map(names.get, entry.players)),
            seeds.get(number),
            entry.withdrawal.by if entry.withdrawal else None,
        )
        for number, entry in enumerate(state.entries)
    ]


def rounds_of(state: Tournament) -> list[TournamentRound]:
    parts = state.terms.parts
    return [
        TournamentRound([_table(x, parts) for x in round.tables], round.byes, round.ended_at)
        for round in state.rounds
    ]


def standings_of(state: Tournament, names: _Names) -> list[TournamentStanding]:
    return [
        TournamentStanding(
            x.entry,
            x.players,
            list(map(names.get, x.players)),
            x.rank,
            _number(x.points),
            _number(x.opponents),
            x.forfeits,
            x.margin,
            x.reached,
        )
        for x in standings(state)
    ]


def _table(table: Table, parts: int) -> TournamentTable:
    scores = table.scores
    return TournamentTable(
        table.games[-1].id if table.games else None,
        table.entries,
        [x.points / parts if x.points % parts else x.points // parts for x in scores] or None,
        tuple([x.entry for x in scores if x.forfeited]),
        tuple(table.going_on),
        list(map(_game, table.games)),
        "void" in [game.dropped for game in table.games],
    )


def _game(game: Game) -> TournamentGame:
    status: Literal["open", "played", "cancelled", "stopped", "deserted"] = "open"
    if summary := game.summary:
        status = "played" if summary.seats else "cancelled"
        if summary.is_deserted:
            status = "deserted"
        elif summary.is_stopped and (summary.seats or not summary.seq):
            status = "stopped"
    _, by, effect = game.rulings[-1] if game.rulings else (None, None, None)
    is_replaced = game.dropped is not None
    return TournamentGame(
        game.id,
        game.entries,
        status,
        game.is_playoff,
        is_replaced,
        effect,
        by,
        game.absent,
        game.is_stop_ordered,
    )


def _number(exact: Fraction) -> float:
    """A whole number is sent as 1, and not as 1.0."""
    return exact.numerator if exact.denominator == 1 else float(exact)
