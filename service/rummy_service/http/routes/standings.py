"""Who is ahead: in a ruleset, and in a series."""

from rummy_service.access.caller import Caller
from rummy_service.actions import ratings, series_shares, standings
from rummy_service.actions.pages import Page
from rummy_service.actions.ratings import Leader
from rummy_service.actions.shares import NewShare, ShareView
from rummy_service.actions.standings import Standings
from rummy_service.http.auth import ANYONE, HOST
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, SHARE_ID, idempotency_key
from rummy_service.http.routing import Answer, Parameter, Query, Route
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
    parameters=[
        Parameter("share", "query", "A share of the series. One that is not valid is ignored.")
    ],
    problems=[403],
)
def get_standings(services: Services, caller: Caller, query: Query) -> Standings:
    """Read the standings of a series

    They count the finished games of that host and series that you may see, and `complete` says
    whether those are all. With a share of the series they count every game. Practice does not
    count.
    """
    return standings.get_standings(services, caller, **query)


@Route(
    "POST /v1/standings/shares",
    HOST,
    Answer("The share.", 201),
    query=queries.SeriesQuery(),
    parameters=[IDEMPOTENCY_KEY],
    problems=[409],
)
def create_series_share(services: Services, caller: Caller, query: Query) -> NewShare:
    """Let others read the whole standings of a series

    For a series that you host, which need have no game yet. Whoever passes `?share=` to
    `GET /v1/standings` sees everybody's name and totals. The share opens none of the games.
    """
    return series_shares.create_share(services, caller, query["series"], idempotency_key())


@Route(
    "GET /v1/standings/shares",
    HOST,
    Answer("All of them, without their secrets."),
    query=queries.SeriesQuery(),
)
def list_series_shares(services: Services, caller: Caller, query: Query) -> Page[ShareView]:
    """List the shares of a series that you host"""
    return series_shares.list_shares(services, caller, query["series"])


@Route(
    "DELETE /v1/standings/shares/<share_id>",
    HOST,
    Answer("The shares that are left."),
    query=queries.SeriesQuery(),
    parameters=[SHARE_ID],
)
def revoke_series_share(
    services: Services, caller: Caller, share_id: str, query: Query
) -> Page[ShareView]:
    """Revoke a share of a series that you host"""
    return series_shares.revoke_share(services, caller, query["series"], share_id)
