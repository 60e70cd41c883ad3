"""Apps and their players."""

from typing import Annotated, Final

from msgspec import Meta

from rummy_refusals import invalid
from rummy_service.access.caller import Caller
from rummy_service.actions import apps
from rummy_service.actions.apps import App, AppPlayer, AppWithToken
from rummy_service.actions.pages import Page
from rummy_service.actions.players import Player, PlayerWithToken
from rummy_service.http.auth import APP, OPERATOR
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, idempotency_key
from rummy_service.http.routing import Answer, Body, Parameter, Query, Route
from rummy_service.http.schemas import bodies, queries
from rummy_service.wiring import Services

_NAME: Final = Body.of(bodies.PlayerName())
_LONGEST_ID: Final = 255
_USER: Final = "/v1/apps/me/players/<path:external_id>"
_EXTERNAL_ID: Final = Parameter(
    "external_id",
    "path",
    "The app's own id for its user.",
    Annotated[str, Meta(min_length=1, max_length=_LONGEST_ID)],
)


@Route(
    "POST /v1/apps",
    OPERATOR,
    Answer("The app, with its token.", 201),
    body=_NAME,
    parameters=[IDEMPOTENCY_KEY],
)
def create_app(services: Services, caller: Caller, body: dict[str, str]) -> AppWithToken:
    """Create an app

    For the operator. An app's token can create players, host tables and read the feed of the app's
    players. It cannot see hidden cards or make moves. For those, the app uses each player's own
    token.
    """
    return apps.create_app(services, caller, body["name"], idempotency_key())


@Route("GET /v1/apps", OPERATOR, Answer("A page of apps."), query=queries.Page())
def list_apps(services: Services, caller: Caller, query: Query) -> Page[App]:
    """List the apps"""
    return apps.list_apps(services, caller, **query)


@Route(
    "POST /v1/apps/<app_id>/token",
    OPERATOR,
    Answer("The app, with its new token."),
    parameters=[IDEMPOTENCY_KEY],
)
def replace_app_token(services: Services, caller: Caller, app_id: str) -> AppWithToken:
    """Replace an app's token

    The old token stops working at once, and the app's webhook is removed. Each of the app's players
    gets a new token at the next `PUT` for that player.
    """
    return apps.replace_app_token(services, caller, app_id, idempotency_key())


@Route("DELETE /v1/apps/<app_id>", OPERATOR, Answer("The apps that are left."))
def delete_app(services: Services, caller: Caller, app_id: str) -> Page[App]:
    """Delete an app

    For the operator. The app's token stops working, and its webhook is removed. Its players stay,
    with their own tokens.
    """
    apps.delete_app(services, caller, app_id)
    return apps.list_apps(services, caller, 0, queries.Page.longest)


@Route("GET /v1/apps/me/players", APP, Answer("A page of players."), query=queries.PlayersPage())
def list_app_players(services: Services, caller: Caller, query: Query) -> Page[AppPlayer]:
    """List your users"""
    return apps.list_players(services, caller, **query)


@Route(f"GET {_USER}", APP, Answer("The player."), parameters=[_EXTERNAL_ID])
def get_app_player(services: Services, caller: Caller, external_id: str) -> AppPlayer:
    """Look up one of your users"""
    return apps.get_player(services, caller, external_id)


@Route(f"DELETE {_USER}", APP, Answer("What is left of the player."), parameters=[_EXTERNAL_ID])
def erase_app_player(services: Services, caller: Caller, external_id: str) -> Player:
    """Erase one of your users

    It does what `DELETE /v1/players/me` does. The id is then free, and its next `PUT` makes a new
    player. If the player is suspended the id stays taken, and its `PUT` gets 403.
    """
    return apps.erase_player(services, caller, external_id)


@Route(
    f"PUT {_USER}",
    APP,
    Answer("The player, with a working token."),
    body=Body.of(bodies.AppPlayerName()),
    parameters=[_EXTERNAL_ID],
)
def put_app_player(
    services: Services, caller: Caller, external_id: str, body: dict[str, str]
) -> PlayerWithToken:
    """Get the player for one of your users

    The first call creates the player. Later calls return the same player, with the name that they
    send. So an app need not store its players' ids or tokens.
    """
    if len(external_id) > _LONGEST_ID or "\ufffd" in external_id:
        raise invalid("external_id", f"Must be UTF-8, of at most {_LONGEST_ID} characters.")
    return apps.put_player(services, caller, external_id, **body)
