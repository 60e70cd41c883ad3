"""Disputes and rulings."""

from typing import Any

from rummy_service.access.caller import Caller
from rummy_service.actions import disputes
from rummy_service.actions.disputes import DisputeView, NewDispute
from rummy_service.actions.pages import Page
from rummy_service.http.auth import OPERATOR, SIGNED_IN
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, idempotency_key
from rummy_service.http.routing import Answer, Body, Query, Route
from rummy_service.http.schemas import bodies, queries
from rummy_service.wiring import Services


@Route(
    "POST /v1/games/<game_id>/disputes",
    SIGNED_IN,
    Answer(
        "The dispute. Poll its `Location` until it is `done`.", 202, location="/v1/disputes/{.id}"
    ),
    body=Body.of(bodies.DisputeRequest(), limit=256 * 1024),
    parameters=[IDEMPOTENCY_KEY],
)
def open_dispute(services: Services, caller: Caller, game_id: str, body: NewDispute) -> DisputeView:
    """Dispute a hand

    For the game's players and the operator. Each may open 20 disputes about one game. A damaged or
    lost game can be disputed too, and a dispute never waits behind replays. The body may hold 256
    KiB.
    """
    return disputes.open_dispute(services, caller, game_id, body, idempotency_key())


@Route(
    "GET /v1/games/<game_id>/disputes",
    SIGNED_IN,
    Answer("A page of disputes."),
    query=queries.ShortPage(),
)
def list_game_disputes(
    services: Services, caller: Caller, game_id: str, query: Query
) -> Page[DisputeView]:
    """List a game's disputes

    For the game's players, the director of its tournament, and the operator.
    """
    return disputes.list_game_disputes(services, caller, game_id, **query)


@Route(
    "GET /v1/players/me/disputes",
    SIGNED_IN,
    Answer("A page of disputes."),
    query=queries.OwnDisputesPage(),
    problems=[403],
)
def list_own_disputes(services: Services, caller: Caller, query: Query) -> Page[DisputeView]:
    """List your disputes

    For a player. It has every dispute that you opened, and those that others opened about your
    newest 200 games. Newest first.
    """
    return disputes.list_own_disputes(services, caller, **query)


@Route("GET /v1/disputes", OPERATOR, Answer("A page of disputes."), query=queries.DisputesPage())
def list_disputes(services: Services, caller: Caller, query: Query) -> Page[DisputeView]:
    """Read the operator's queue

    Oldest first.
    """
    return disputes.list_disputes(services, caller, **query)


@Route("GET /v1/disputes/<dispute_id>", SIGNED_IN, Answer("The claim, the report and any rulings."))
def get_dispute(services: Services, caller: Caller, dispute_id: str) -> DisputeView:
    """Read a dispute"""
    return disputes.get_dispute(services, caller, dispute_id)


@Route(
    "POST /v1/disputes/<dispute_id>/ruling",
    SIGNED_IN,
    Answer("The dispute."),
    body=Body.of(bodies.RulingRequest()),
    parameters=[IDEMPOTENCY_KEY],
    problems=[409],
)
def rule_on_dispute(
    services: Services, caller: Caller, dispute_id: str, body: dict[str, Any]
) -> DisputeView:
    """Rule on a dispute

    For the operator, and for the director of the game's tournament. A ruling is added to those
    before it, and never changes the game's record. One with an `effect` changes how the game
    counts, and needs the game to have ended. A director's effect counts only in the tournament.
    """
    return disputes.rule_on_dispute(services, caller, dispute_id, idempotency_key(), **body)
