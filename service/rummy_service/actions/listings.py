"""Finding games."""

from itertools import islice
from typing import Final, Literal, get_args

from msgspec import Struct

from rummy_events.chain.wire import Moment
from rummy_events.projections.catalogue import EVERYONE, PUBLIC, Listing, public_games_of, shelf
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.views.tables import GameStatus, Names
from rummy_game.events import Options, Visibility
from rummy_game.refusals import TooNew
from rummy_game.rulesets import RULESETS
from rummy_game.table import Status
from rummy_game.terms import BotLevel, BySeat, RulesetId, SeatNumbers
from rummy_service.access.caller import Caller
from rummy_service.actions.pages import Page
from rummy_service.wiring import Parts

# Filters that no shelf answers are tried on this many games. A short page then has a `next`.
_MOST_TRIED: Final = 500


class ListedSeat(Struct, frozen=True):
    seat: int
    player: str | None
    name: str | None
    bot: BotLevel | None


class GameListing(Struct, frozen=True):
    id: str
    created_at: Moment
    status: GameStatus
    ruleset: RulesetId
    options: Options
    visibility: Visibility
    practice: bool
    turn_seconds: int | None
    host: str
    seats: list[ListedSeat]
    free_seats: int
    scores: BySeat | None
    """Null until it is finished."""
    winners: SeatNumbers


def list_games(
    parts: Parts,
    caller: Caller,
    *,
    status: Status | None,
    ruleset: str | None,
    player: str | None,
    turn: Literal["mine"] | None,
    cursor: str,
    limit: int,
) -> Page[GameListing]:
    player = caller.as_player() if player == "me" else player
    mover = caller.as_player() if turn else None
    statuses = [status] if status else get_args(Status)
    shelves = [
        shelf(audience, each_status, each_ruleset)
        for audience in ([mover] if mover else _audiences(caller, player))
        for each_status in statuses
        if each_status in ("waiting", "playing") or not mover
        for each_ruleset in ([ruleset] if ruleset else RULESETS)
    ]
    games = parts.ledger.catalogue.newest_first(shelves, cursor) if shelves else iter(())
    found, place = [], None
    for game in islice(games, _MOST_TRIED):
        place = game.place
        fits = game.status in statuses and player in (None, *game.members)
        if fits and (not mover or _may_wait_on(parts, game, mover)):
            found.append(game)
            if len(found) == limit:
                break
    names = parts.players.names({seat.player for game in found for seat in game.seats})
    return Page([_view(game, names) for game in found], place if next(games, None) else None)


def _audiences(caller: Caller, player: str | None) -> list[str]:
    """Only shelves whose every game the caller may see, so that not even a cursor tells more."""
    if caller.is_operator or (player and player == caller.player):
        return [player or EVERYONE]
    public = public_games_of(player) if player else PUBLIC
    return [public, caller.player] if caller.player else [public]


def _may_wait_on(parts: Parts, game: Listing, player: str) -> bool:
    try:
        table = parts.ledger.load(game.id).table
    except TooNew:
        # Only a newer process can tell, and leaving the game out could cost the player a turn.
        return True
    except (DamagedGame, NoSuchGame):
        return False
    return any(
        table.seats[seat].player == player and not table.seats[seat].resigned
        for seat in table.now.to_act + table.to_reveal
    )


def _view(game: Listing, names: Names) -> GameListing:
    return GameListing(
        id=game.id,
        created_at=game.created_at,
        status=game.status,
        ruleset=game.ruleset,
        options=game.options,
        visibility=game.visibility,
        practice=game.practice,
        turn_seconds=game.turn_seconds,
        host=game.host,
        seats=[
            ListedSeat(number, seat.player, names.get(seat.player), seat.bot)
            for number, seat in enumerate(game.seats)
        ],
        free_seats=sum(not (seat.player or seat.bot) for seat in game.seats),
        scores=tuple(seat.score for seat in game.seats) if game.status == "finished" else None,
        winners=game.winners,
    )
