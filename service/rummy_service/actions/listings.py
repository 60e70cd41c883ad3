"""Finding games."""

from contextlib import suppress
from itertools import islice
from typing import Final, Literal, get_args

from msgspec import Struct

from rummy_events.chain import clock
from rummy_events.chain.fold import Game
from rummy_events.chain.wire import Moment
from rummy_events.ledger import duties
from rummy_events.projections.catalogue import EVERYONE, PUBLIC, Listing, public_games_of, shelf
from rummy_events.projections.feed import needs_of
from rummy_events.store import keys
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.store.notes import Words, read_words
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
    seats: list[ListedSeat]
    to_act: SeatNumbers
    to_reveal: SeatNumbers
    deadline: Moment | None
    free_seats: int
    """Not counting those that are reserved."""
    scores: BySeat
    """The totals of finished hands."""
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
    player = caller.as_host() if player == "me" else player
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
    people = {seat.player for game in found for seat in game.seats}
    names, notes = parts.players.names_and(people, *(keys.NOTES(game.id) for game in found))
    views = [
        _view(parts, x, names, read_words(words)) for x, words in zip(found, notes, strict=True)
    ]
    return Page(views, place if next(games, None) else None)


def _audiences(caller: Caller, player: str | None) -> list[str]:
    """Only shelves whose every game the caller may see, so that not even a cursor tells more."""
    if caller.is_operator or (player and player == caller.name):
        return [player or EVERYONE]
    public = public_games_of(player) if player else PUBLIC
    return [public, caller.name] if caller.name else [public]


def _may_wait_on(parts: Parts, game: Listing, player: str) -> bool:
    try:
        needs = needs_of(parts.ledger.load(game.id))
    except TooNew:
        # Only a newer process can tell, and leaving the game out could cost the player a turn.
        return True
    except (DamagedGame, NoSuchGame):
        return False
    return any(each.player == player and each.type != "invited" for each in needs)


def _now(parts: Parts, listing: Listing) -> Game | None:
    """A listing is not rewritten for each move, so an open game is read for where it stands."""
    if listing.status in ("waiting", "playing"):
        with suppress(TooNew, DamagedGame, NoSuchGame):
            return duties.renewed(parts.ledger.load(listing.id), parts.ledger.uptime.latest)
    return None


def _view(parts: Parts, game: Listing, names: Names, words: Words) -> GameListing:
    now = _now(parts, game)
    return GameListing(
        id=game.id,
        seq=now.seq if now else game.seq,
        created_at=game.created_at,
        status=game.status,
        ruleset=game.ruleset,
        options=game.options,
        visibility=game.visibility,
        practice=game.practice,
        turn_seconds=game.turn_seconds,
        host=game.host,
        rated=game.rated,
        name=words.name,
        series=words.series,
        to_act=now.table.now.to_act if now else (),
        to_reveal=now.table.to_reveal if now else (),
        deadline=clock.running(now) if now else None,
        seats=[
            ListedSeat(number, seat.player, names.get(seat.player), seat.bot)
            for number, seat in enumerate(game.seats)
        ],
        free_seats=sum(not (seat.player or seat.bot) for seat in game.seats) - len(game.invited),
        scores=now.table.scores if now else tuple(seat.score for seat in game.seats),
        winners=game.winners,
    )
