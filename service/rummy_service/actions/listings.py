"""Finding games."""

from dataclasses import replace
from itertools import islice
from typing import Any, Final, Literal

from msgspec import Struct, structs

from rummy_events.games import due_actions
from rummy_events.games.metadata import Labels
from rummy_events.projections.listing import Listing
from rummy_events.projections.search import Search
from rummy_events.store.errors import Damaged, NotFound
from rummy_game.events import Options, Visibility
from rummy_game.lobby import MATCH_HOST
from rummy_game.results import Effect
from rummy_game.schema_types import BotLevel, BySeat, RulesetId, SeatNumbers
from rummy_game.table import Status
from rummy_proof.chain.wire import Moment
from rummy_proof.views.tables import GameStatus, Names
from rummy_refusals import TooNew
from rummy_service.access.caller import Caller
from rummy_service.actions.matches import is_anyone_present
from rummy_service.actions.pages import Page, cursor_at, place_in
from rummy_service.wiring import Services
from rummy_tournament.ids import tournament_of

# No index covers the `turn` filter, so a request tests at most this many games against it. If more
# games remain, the page has a `next` even though it is short.
_MOST_TRIED: Final = 500


class ListedSeat(Struct, frozen=True):
    seat: int
    player: str | None
    name: str | None
    bot: BotLevel | None
    resigned: bool
    eliminated: bool
    resigned_away: bool
    """Whether the seat was away when it resigned, as it is when the clock resigns it."""


class GameListing(Struct, frozen=True):
    id: str
    seq: int
    created_at: Moment
    status: GameStatus
    ruleset: RulesetId
    options: Options
    visibility: Visibility
    practice: bool
    turn_seconds: int | None
    host: str
    rated: bool
    name: str | None
    series: str | None
    tournament: str | None
    seats: list[ListedSeat]
    to_act: SeatNumbers
    to_reveal: SeatNumbers
    deadline: Moment | None
    free_seats: int
    """Reserved seats do not count as free."""
    invited: list[str]
    """The players for whom a seat is reserved, and who have not taken it."""
    abandoned: bool
    """Whether a waiting table is not worth joining. It is a quick match at which nobody is present,
    or a table for named people, such as a rematch, that one of them has declined."""
    scores: BySeat
    """The totals of finished hands."""
    winners: SeatNumbers
    ruled: Effect | None
    """The effect of the operator's latest ruling."""
    ruled_winners: SeatNumbers | None
    """Who wins under `ruled`."""


class Filters(Struct, frozen=True):
    status: Status | None = None
    ruleset: str | None = None
    player: str | None = None
    opponent: str | None = None
    series: str | None = None
    since: Moment | None = None
    until: Moment | None = None

    def search(self, caller: Caller) -> Search:
        """Build the search, limited to the games that the caller may see."""
        player = caller.as_host() if self.player == "me" else self.player
        opponent = caller.as_player() if self.opponent == "me" else self.opponent
        if opponent and not player and opponent != caller.player:
            player = caller.player
        return Search(
            seen_by=None if caller.is_operator else caller.name,
            member=player,
            opponent=opponent,
            statuses=[self.status] if self.status else [],
            ruleset=self.ruleset,
            series=self.series,
            since=self.since,
            until=self.until,
        )


def list_games(
    services: Services,
    caller: Caller,
    *,
    turn: Literal["mine"] | None,
    cursor: str,
    limit: int,
    **filters: Any,
) -> Page[GameListing]:
    search, mover = Filters(**filters).search(caller), caller.as_player() if turn else None
    other, tried = search.member, _MOST_TRIED if mover else limit
    if mover:
        search = replace(search, member=mover, statuses=search.statuses or ["waiting", "playing"])
    after = place_in(cursor)
    games = list(islice(services.game_index.find(search, after, page=tried + 1), tried + 1))
    found = _up_to_date(services, games[:tried])
    if mover:
        found = [x for x in found if mover in x.waits_for and other in (None, *x.members)]
    last = found[limit - 1] if found[limit:] else games[tried - 1] if games[tried:] else None
    names = services.players.names({player for game in found[:limit] for player in game.players})
    following = cursor_at(last.place) if last else None
    return Page([_view(services, game, names) for game in found[:limit]], following)


def _up_to_date(services: Services, listings: list[Listing]) -> list[Listing]:
    """Refresh the listings of open games that may be stale. A listing is not saved at each move."""
    open_games = [each.id for each in listings if each.is_open]
    lengths = dict(zip(open_games, services.store.streams.lengths(open_games), strict=True))
    return [
        _as_it_stands(services, x)
        if x.id in lengths and (lengths[x.id] not in (0, x.seq) or x.deadline or not x.at)
        else x
        for x in listings
    ]


def _as_it_stands(services: Services, listing: Listing) -> Listing:
    try:
        game = due_actions.renewed(services.games.load(listing.id), services.uptime.latest)
    except TooNew:
        # Only a newer release can tell whose turn it is. List the game as waiting for everyone,
        # because leaving it out could cost a player a turn.
        return structs.replace(listing, waits_for=tuple(listing.players))
    except (Damaged, NotFound):
        return structs.replace(listing, waits_for=())
    labels = Labels(listing.name, listing.series)
    fresh = Listing.of(game, labels, services.rulings.effect_on(game))
    return structs.replace(fresh, deadline=services.store.time_of(game).on_the_wall(fresh.deadline))


def _is_abandoned(services: Services, game: Listing) -> bool:
    if game.status != "waiting" or not game.free_seats:
        return False
    return game.was_declined or (
        game.host == MATCH_HOST and not is_anyone_present(services, game.players)
    )


def _view(services: Services, game: Listing, names: Names) -> GameListing:
    return GameListing(
        id=game.id,
        seq=game.seq,
        created_at=game.created_at,
        status=game.status,
        ruleset=game.ruleset,
        options=game.options,
        visibility=game.visibility,
        practice=game.practice,
        turn_seconds=game.turn_seconds,
        host=game.host,
        rated=game.rated,
        name=game.name,
        series=game.series,
        tournament=tournament_of(game.id),
        seats=[
            ListedSeat(
                number,
                seat.player,
                names.get(seat.player),
                seat.bot,
                seat.resigned,
                seat.eliminated,
                seat.resigned_away,
            )
            for number, seat in enumerate(game.seats)
        ],
        to_act=game.to_act,
        to_reveal=game.to_reveal,
        deadline=game.deadline,
        free_seats=game.free_seats,
        invited=list(game.invited),
        abandoned=_is_abandoned(services, game),
        scores=tuple(seat.score for seat in game.seats),
        winners=game.winners,
        ruled=game.ruled.effect if game.ruled else None,
        ruled_winners=game.ruled.winners if game.ruled else None,
    )
