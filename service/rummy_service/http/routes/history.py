"""A game's past, and the server's public signing keys."""

from collections.abc import Iterator
from typing import Annotated

from flask import Response
from msgspec import Meta

from rummy_proof.views.hands import HandRecord
from rummy_proof.views.refusals import RefusedCommand
from rummy_service.access.caller import Caller
from rummy_service.actions import history
from rummy_service.actions.history import ExportFile
from rummy_service.actions.pages import Page
from rummy_service.http.auth import ANYONE, NO_TOKEN
from rummy_service.http.messages import JSON, Reply, cut_short
from rummy_service.http.routes.shared import INVITE, SHARE
from rummy_service.http.routing import Answer, Parameter, Query, Route
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services


@Route(
    "GET /v1/games/<game_id>/hands",
    ANYONE,
    Answer("A page of hand records."),
    query=queries.ShortPage(),
    parameters=[INVITE, SHARE],
)
def list_hands(services: Services, caller: Caller, game_id: str, query: Query) -> Page[HandRecord]:
    """List the finished hands

    At most 50 to a page.
    """
    return history.list_hands(services, caller, game_id, **query)


@Route(
    "GET /v1/games/<game_id>/hands/<int:hand>",
    ANYONE,
    Answer("The deal, the moves and the score sheet."),
    parameters=[Parameter("hand", "path", shape=Annotated[int, Meta(ge=1)]), INVITE, SHARE],
)
def get_hand(services: Services, caller: Caller, game_id: str, hand: int) -> HandRecord:
    """Read a finished hand

    A hand that is still being played gives `hand_in_progress`.
    """
    return history.get_hand(services, caller, game_id, hand)


@Route(
    "GET /v1/games/<game_id>/refusals",
    ANYONE,
    Answer("A page of refusals."),
    query=queries.Page(),
    parameters=[INVITE, SHARE],
)
def list_refusals(
    services: Services, caller: Caller, game_id: str, query: Query
) -> Page[RefusedCommand]:
    """List refused commands

    The last 100 refusals of each seat. Until a hand ends, you see only your own refusals from it.
    """
    return history.list_refusals(services, caller, game_id, **query)


@Route(
    "GET /v1/games/<game_id>/export",
    ANYONE,
    Answer("The export file.", shape=ExportFile),
    parameters=[INVITE, SHARE],
)
def export_game(services: Services, caller: Caller, game_id: str) -> Response:
    """Export a game

    The public events and a receipt, which is all that `rummy verify` needs. A long game is sent as
    it is read. If the store fails meanwhile, the reply ends with a broken connection.
    """
    export = history.export_game(services, caller, game_id)
    response = Reply(_whole_or_cut_short(export.pieces), 200, JSON, held=history.PIECE_BYTES)
    if export.lacks_its_proof:
        response.headers["Retry-After"] = "1"
    response.headers.set("Content-Disposition", "attachment", filename=f"rummy-{game_id}.json")
    return response


@Route(
    "GET /v1/keys",
    NO_TOKEN,
    Answer("The current key and then the past ones."),
    query=queries.Page(),
)
def list_keys(services: Services, caller: Caller, query: Query) -> history.KeyList:
    """List the public signing keys"""
    return history.list_keys(services, **query)


def _whole_or_cut_short(pieces: Iterator[bytes]) -> Iterator[bytes]:
    try:
        yield from pieces
    except history.UNREADABLE:
        raise cut_short() from None
