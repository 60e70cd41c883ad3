"""Finding games."""

from rummy_service.access.caller import Caller
from rummy_service.actions import listings
from rummy_service.actions.listings import GameListing
from rummy_service.actions.pages import Page
from rummy_service.http.auth import ANYONE
from rummy_service.http.routing import Answer, Query, Routes
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services

routes = Routes("games")


@routes.add(
    "GET /v1/games", ANYONE, Answer("A page of games."), query=queries.GamesPage(), problems=[403]
)
def list_games(services: Services, caller: Caller, query: Query) -> Page[GameListing]:
    """Find games

    Public games and your own, newest first. `status=waiting` finds tables to join. A page
    holds at most 100, and may be short, or even empty, before the last.
    """
    return listings.list_games(services, caller, **query)
