"""Reading a game, at once or as it goes on."""

from flask import Response

from rummy_proof.chain.wire import WireEvent
from rummy_proof.views.tables import GameView
from rummy_service.access.caller import Caller
from rummy_service.actions import following
from rummy_service.actions.follower import Ticket
from rummy_service.actions.following import GameFollower
from rummy_service.actions.pages import Page
from rummy_service.http.auth import ANYONE, ANYONE_OR_TICKET, SIGNED_IN
from rummy_service.http.routes.shared import EVENT_STREAM, INVITE, SHARE, VIEW, stream_of_events
from rummy_service.http.routing import Answer, Query, Route
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services


@Route(
    "GET /v1/games/<game_id>",
    ANYONE,
    VIEW,
    query=queries.ViewQuery(),
    parameters=[INVITE, SHARE],
    problems=[403],
    is_play=True,
)
def get_game(services: Services, caller: Caller, game_id: str, query: Query) -> GameView:
    """Read your view of a game

    Anyone may watch a public game, with or without a token.
    """
    return following.get_game(services, caller, game_id, **query)


@Route(
    "GET /v1/games/<game_id>/events",
    ANYONE,
    Answer("A page of events."),
    query=queries.EventsPage(),
    parameters=[INVITE, SHARE],
    is_play=True,
)
def list_events(services: Services, caller: Caller, game_id: str, query: Query) -> Page[WireEvent]:
    """List a game's events

    Oldest first. An event's `private` holds the hidden cards in it that you may see.
    """
    return GameFollower(services, caller, game_id).page(**query)


@Route(
    "GET /v1/games/<game_id>/stream",
    ANYONE_OR_TICKET,
    Answer(
        "The events, as they happen.",
        media_type=EVENT_STREAM,
        example='id: 9\ndata: {"game":"example","seq":9,"last":9,"type":"stock_drawn", ...}\n',
    ),
    Answer("The game is over and you have seen all of it. Do not reconnect.", 204, media_type=None),
    query=queries.GameStreamQuery(),
    parameters=[INVITE, SHARE],
    is_play=True,
)
def stream_events(services: Services, caller: Caller, game_id: str, query: Query) -> Response:
    """Follow a game as server-sent events

    Each message's `id` is the event's `seq`, and its `data` is an `Event`. A comment comes
    every 10 seconds as a keep-alive. The stream closes when the game is over. If it closes
    sooner, reconnect with `Last-Event-ID`: you will miss no event and see none twice.
    """
    follower = GameFollower(services, caller, game_id, views=query["views"])
    return stream_of_events(follower.batches(query["after"]))


@Route(
    "POST /v1/games/<game_id>/tickets",
    SIGNED_IN,
    Answer("The ticket.", 201),
    only_reads=True,
    is_play=True,
)
def create_ticket(services: Services, caller: Caller, game_id: str) -> Ticket:
    """Get a ticket for a browser's EventSource

    For two minutes, `?ticket=` opens this game's stream as you. The ticket opens nothing else.
    """
    return GameFollower(services, caller, game_id).ticket()
