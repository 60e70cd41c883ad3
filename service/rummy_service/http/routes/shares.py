"""Sharing a private game."""

from rummy_service.access.caller import Caller
from rummy_service.actions import shares
from rummy_service.actions.pages import Page
from rummy_service.actions.shares import NewShare, ShareView
from rummy_service.http.auth import HOST
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, SHARE_ID, idempotency_key
from rummy_service.http.routing import Answer, Route
from rummy_service.wiring import Services


@Route(
    "POST /v1/games/<game_id>/shares", HOST, Answer("The share.", 201), parameters=[IDEMPOTENCY_KEY]
)
def create_share(services: Services, caller: Caller, game_id: str) -> NewShare:
    """Let others watch a game

    For the game's players and its host. Whoever passes `?share=` has a spectator's rights to this
    game. They can follow it, see every card of its finished hands, replay it and export it.
    """
    return shares.create_share(services, caller, game_id, idempotency_key())


@Route("GET /v1/games/<game_id>/shares", HOST, Answer("All of them, without their secrets."))
def list_shares(services: Services, caller: Caller, game_id: str) -> Page[ShareView]:
    """List a game's shares"""
    return shares.list_shares(services, caller, game_id)


@Route(
    "DELETE /v1/games/<game_id>/shares/<share_id>",
    HOST,
    Answer("The shares that are left."),
    parameters=[SHARE_ID],
)
def revoke_share(
    services: Services, caller: Caller, game_id: str, share_id: str
) -> Page[ShareView]:
    """Revoke a share

    For the game's players and its host. Streams that were opened with the share end.
    """
    return shares.revoke_share(services, caller, game_id, share_id)
