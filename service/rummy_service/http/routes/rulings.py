"""Rulings on a game's result."""

from typing import Any

from rummy_service.access.caller import Caller
from rummy_service.actions import rulings
from rummy_service.actions.pages import Page
from rummy_service.actions.rulings import GameRulingView
from rummy_service.http.auth import ANYONE, SIGNED_IN
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, INVITE, SHARE, idempotency_key
from rummy_service.http.routing import Answer, Body, Query, Route
from rummy_service.http.schemas import bodies, queries
from rummy_service.wiring import Services


@Route(
    "POST /v1/games/<game_id>/rulings",
    SIGNED_IN,
    Answer("The ruling.", 201),
    body=Body.of(bodies.GameRulingRequest()),
    parameters=[IDEMPOTENCY_KEY],
)
def rule_on_game(
    services: Services, caller: Caller, game_id: str, body: dict[str, Any]
) -> GameRulingView:
    """Rule on a game, with no dispute

    For the operator. The game must have ended, and its record never changes. The latest effect
    counts in records, ratings and standings. Each ruling is entered in the public log.

    The director of the game's tournament may rule too, until the operator has. That counts only in
    the tournament, and is listed there.
    """
    return rulings.rule_on_game(services, caller, game_id, idempotency_key(), **body)


@Route(
    "GET /v1/games/<game_id>/rulings",
    ANYONE,
    Answer("A page of rulings, oldest first."),
    query=queries.ShortPage(),
    parameters=[INVITE, SHARE],
)
def list_rulings(
    services: Services, caller: Caller, game_id: str, query: Query
) -> Page[GameRulingView]:
    """List the rulings that had an effect on a game"""
    return rulings.list_rulings(services, caller, game_id, **query)
