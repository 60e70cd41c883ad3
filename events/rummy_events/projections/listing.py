"""A game in brief, as lists show it."""

from typing import Final, Self

from msgspec import Struct

from rummy_events.games.metadata import Labels
from rummy_events.projections.feed import needs_of
from rummy_game.events import Options, Stopper, Visibility
from rummy_game.lobby import was_declined
from rummy_game.results import Effect, Result
from rummy_game.table import Seat, Status
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment
from rummy_tournament.ids import tournament_of

EVERYONE: Final = "everyone"


class Sitter(Struct, frozen=True, array_like=True):
    player: str | None
    bot: str | None
    resigned: bool
    score: int
    eliminated: bool = False
    resigned_away: bool = False

    @classmethod
    def of(cls, seat: Seat) -> Self:
        gone = seat.resigned and seat.attendance.is_away
        return cls(seat.player, seat.bot, seat.resigned, seat.score, seat.is_eliminated, gone)


class Ruled(Struct, frozen=True, array_like=True):
    """How a game counts under the operator's latest ruling."""

    effect: Effect
    counts: bool
    winners: tuple[int, ...]
    resigned: tuple[int, ...]

    @classmethod
    def of(cls, game: RecordedGame, effect: Effect) -> Self:
        result = Result.of(game.table).ruled(effect)
        resigned = tuple(number for number, seat in enumerate(result.seats) if seat.resigned)
        return cls(effect, result.counts, result.winners, resigned)


class Listing(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A summary of a game as of event `seq`.

    It is stored when the game opens, gains or loses a player, starts, ends, is ruled on or is
    archived. New fields go last, with a default.
    """

    id: str
    seq: int
    created_at: Moment
    status: Status
    ruleset: str
    options: Options
    visibility: Visibility
    practice: bool
    turn_seconds: int | None
    host: str
    seats: tuple[Sitter, ...]
    winners: tuple[int, ...]
    at: Moment | None = None
    """The time of event `seq`. Listings from release 0.1.0 lack this and all later fields."""
    rated: bool = False
    stopped_by: Stopper | None = None
    series: str | None = None
    name: str | None = None
    invited: tuple[str, ...] = ()
    to_act: tuple[int, ...] = ()
    to_reveal: tuple[int, ...] = ()
    deadline: Moment | None = None
    waits_for: tuple[str, ...] = ()
    """The players who must move, reveal or return."""
    ruled: Ruled | None = None
    was_declined: bool = False

    @classmethod
    def of(cls, game: RecordedGame, labels: Labels, effect: Effect | None = None) -> Self:
        table, setup = game.table, game.table.setup
        return cls(
            id=game.id,
            seq=game.seq,
            created_at=game.timeline.created.at,
            status=table.status,
            ruleset=setup.ruleset,
            options=setup.options,
            visibility=setup.visibility,
            practice=setup.practice is not None,
            turn_seconds=setup.turn_seconds,
            host=setup.host,
            seats=tuple(map(Sitter.of, table.seats)),
            winners=table.winners,
            at=game.at,
            rated=setup.rated,
            stopped_by=table.stopped_by,
            series=labels.series,
            name=labels.name,
            invited=tuple(table.invited),
            to_act=table.now.to_act,
            to_reveal=table.to_reveal,
            deadline=clock.running(game),
            waits_for=tuple(each.player for each in needs_of(game) if each.type != "invited"),
            ruled=Ruled.of(game, effect) if effect else None,
            was_declined=was_declined(table),
        )

    @property
    def is_open(self) -> bool:
        return self.status in ("waiting", "playing")

    @property
    def has_a_result(self) -> bool:
        """Whether the game counts in records and standings.

        A stopped game does not, unless it is rated and all its people deserted it. They then lose.
        """
        if self.ruled:
            return self.ruled.counts
        is_void = self.stopped_by is not None and not (self.rated and self.stopped_by == "clock")
        return self.status == "finished" and not (self.practice or is_void)

    @property
    def place(self) -> tuple[int, str]:
        """The key by which lists are sorted."""
        return times.epoch_milliseconds(self.created_at), self.id

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats if seat.player]

    @property
    def free_seats(self) -> int:
        """Reserved seats do not count as free."""
        return sum(not (seat.player or seat.bot) for seat in self.seats) - len(self.invited)

    @property
    def members(self) -> set[str]:
        return {self.host, *self.invited, *self.players}

    @property
    def viewers(self) -> set[str]:
        """Who may see it, apart from the operator."""
        return {EVERYONE} if self.visibility == "public" else self.members

    @property
    def busy(self) -> set[str]:
        """The players and apps whose quota of open games this game counts against."""
        if not self.is_open or tournament_of(self.id):
            return set()
        # An invitation is somebody else's doing, so it must not use up a player's quota.
        gone = {seat.player for seat in self.seats if seat.resigned or seat.eliminated}
        return {self.host, *self.players} - gone


def changes_listing(before: RecordedGame, after: RecordedGame) -> bool:
    was, now = before.table, after.table
    return not (was.status == now.status == "playing" and was.contenders == now.contenders)
