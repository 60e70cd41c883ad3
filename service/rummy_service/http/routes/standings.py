"""Who is ahead: in a ruleset, and in a series."""

from rummy_service.access.caller import Caller
from rummy_service.actions import ratings, standings
from rummy_service.actions.pages import Page
from rummy_service.actions.ratings import Leader
from rummy_service.actions.standings import Standings
from rummy_service.http.auth import ANYONE
from rummy_service.http.routing import Answer, Query, Route
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services


@Route("GET /v1/leaderboard", ANYONE, Answer("A page of players."), query=queries.LeaderboardPage())
def list_leaders(services: Services, caller: Caller, query: Query) -> Page[Leader]:
    """Read a ruleset's leaderboard

    The highest rating first, and provisional ones after the rest. At most 100 to a page. Suspended
    players are left out.
    """
    return ratings.list_leaders(services, **query)


@Route(
    "GET /v1/standings",
    ANYONE,
    Answer("The standings."),
    query=queries.StandingsQuery(),
    problems=[403],
)
def get_standings(services: Services, caller: Caller, query: Query) -> Standings:
    """Read the standings of a series

    They count the finished games of that host and series that you may see. Practice does not count.
    """
    return standings.get_standings(services, caller, **query)
