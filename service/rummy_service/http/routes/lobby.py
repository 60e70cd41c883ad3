"""Choosing a ruleset, finding or setting a table, seats, and calling a game off."""

from typing import Annotated, Any

from msgspec import Meta

from rummy_proof.views.tables import GameView
from rummy_service.access.caller import Caller
from rummy_service.actions import listings, lobby, matches, rulesets
from rummy_service.actions.listings import GameListing
from rummy_service.actions.lobby import NewSeat, NewTable
from rummy_service.actions.pages import Page
from rummy_service.actions.rulesets import RulesetView
from rummy_service.http.auth import ANYONE, HOST, NO_TOKEN, PLAYER, SIGNED_IN
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, INVITE, SHARE, VIEW, idempotency_key
from rummy_service.http.routing import Answer, Body, Parameter, Query, Route
from rummy_service.http.schemas import bodies, queries
from rummy_service.wiring import Services


@Route(
    "GET /v1/rulesets",
    NO_TOKEN,
    Answer("The rulesets that new games can use."),
    query=queries.Page(),
)
def list_rulesets(services: Services, caller: Caller, query: Query) -> Page[RulesetView]:
    """List the rulesets"""
    return rulesets.list_rulesets(**query)


@Route(
    "GET /v1/games", ANYONE, Answer("A page of games."), query=queries.GamesPage(), problems=[403]
)
def list_games(services: Services, caller: Caller, query: Query) -> Page[GameListing]:
    """Find games

    Public games and your own, newest first. `status=waiting` finds tables to join. A page
    holds at most 100, and may be short, or even empty, before the last.
    """
    return listings.list_games(services, caller, **query)


@Route(
    "POST /v1/games",
    HOST,
    Answer("The host's view, with the `invite`.", 201, location="/v1/games/{.id}"),
    body=Body.of(bodies.GameRequest()),
    parameters=[IDEMPOTENCY_KEY, INVITE, SHARE],
    problems=[404, 409],
)
def create_game(services: Services, caller: Caller, body: NewTable) -> GameView:
    """Create a game

    Take a seat next: the host is not seated yet, because a seal needs the game's `id`. A game of
    bots alone starts at once and plays itself out. A table that has not filled after 24 hours, or
    one turn's time if that is longer, is cancelled. `share` gives access to the game that
    `practice.from` names.
    """
    return lobby.create_game(services, caller, body, idempotency_key())


@Route("POST /v1/matches", PLAYER, VIEW, body=Body.of(bodies.MatchRequest()), problems=[409])
def find_match(services: Services, caller: Caller, body: dict[str, Any]) -> GameView:
    """Find a quick match

    Returns the fullest public, rated table that fits, or a new one. Take a seat at it next, and ask
    again if you get `game_full`. You keep the seat while you follow the game or your feed. It may
    be freed 30 seconds after you stop. A player who abandons two matches cannot join another for an
    hour. Leaving a full table, not revealing, and being away when the game ends all count as
    abandoning.
    """
    return matches.find_match(services, caller, **body)


@Route("POST /v1/games/<game_id>/rematch", PLAYER, VIEW, query=queries.Rematch())
def set_rematch(services: Services, caller: Caller, game_id: str, query: Query) -> GameView:
    """Ask for a rematch of a game that is over

    Returns the view of a new table with the same host, settings and bots. A seat is reserved for
    each of the same people, and all who ask get the same table. Take your seat at it next. If the
    new table has been cancelled, ask for a rematch of that table, or ask with `renew`.
    """
    return lobby.set_rematch(services, caller, game_id, **query)


@Route("PATCH /v1/games/<game_id>", SIGNED_IN, VIEW, body=Body.of(bodies.TableWords()))
def rename_game(services: Services, caller: Caller, game_id: str, body: dict[str, Any]) -> GameView:
    """Change or erase a table's name or series

    For its host and the operator.
    """
    return lobby.change_labels(services, caller, game_id, **body)


@Route("DELETE /v1/games/<game_id>", SIGNED_IN, VIEW)
def cancel_game(services: Services, caller: Caller, game_id: str) -> GameView:
    """Cancel a table, or stop a game in play

    The operator can always do either. The host can cancel a table. The host can stop a game only if
    it is not rated, and either the host has no seat or no other person is still in the game. When a
    game is stopped, the hand has no score and the game has no winners. A tournament's director
    can do either to one of its games, unless they are rated.
    """
    return lobby.call_off(services, caller, game_id)


@Route(
    "POST /v1/games/<game_id>/seats",
    HOST,
    VIEW,
    body=Body.of(bodies.SeatRequest(), required=False),
    parameters=[INVITE, IDEMPOTENCY_KEY],
)
def take_seat(services: Services, caller: Caller, game_id: str, body: NewSeat) -> GameView:
    """Take your reserved seat, or the lowest free one

    The game starts once the last seat is taken and every signed seat has sent `reveal`. If one has
    not revealed by the view's `deadline`, the table is cancelled. The host can also use this to
    seat a bot.
    """
    return lobby.take_seat(services, caller, game_id, body, idempotency_key())


@Route("DELETE /v1/games/<game_id>/seats/me", PLAYER, VIEW, parameters=[IDEMPOTENCY_KEY])
def leave_seat(services: Services, caller: Caller, game_id: str) -> GameView:
    """Leave a game that has not started

    This also declines an invitation. Leaving a full table cancels it.
    Once the game has started, send the `resign` command instead.
    """
    return lobby.leave_seat(services, caller, game_id, idempotency_key())


@Route(
    "DELETE /v1/games/<game_id>/seats/<int:seat>",
    SIGNED_IN,
    VIEW,
    parameters=[Parameter("seat", "path", shape=Annotated[int, Meta(ge=0)]), IDEMPOTENCY_KEY],
)
def free_seat(services: Services, caller: Caller, game_id: str, seat: int) -> GameView:
    """Free a seat

    For the host, while the table is not full. It removes the seat's player or bot, and ends any
    reservation of the seat.
    """
    return lobby.free_seat(services, caller, game_id, seat, idempotency_key())
