"""A tournament's events, standings, rulings, disputes and export."""

from flask import Response

from rummy_proof.views.tournaments import TournamentEvent, TournamentStanding
from rummy_service.access.caller import Caller
from rummy_service.actions import disputes
from rummy_service.actions.disputes import DisputeView
from rummy_service.actions.follower import Ticket
from rummy_service.actions.pages import Page
from rummy_service.actions.tournaments import directing, downloads
from rummy_service.actions.tournaments.directing import TournamentRuling
from rummy_service.actions.tournaments.reading import TournamentFollower
from rummy_service.http.auth import ANYONE, ANYONE_OR_TICKET, SIGNED_IN
from rummy_service.http.messages import Reply
from rummy_service.http.routes.exports import NDJSON, TEXT, download
from rummy_service.http.routes.shared import EVENT_STREAM, INVITE, stream_of_events
from rummy_service.http.routing import Answer, Query, Route
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services


@Route(
    "GET /v1/tournaments/<tournament_id>/events",
    ANYONE,
    Answer("A page of events, oldest first."),
    query=queries.EventsPage(),
    parameters=[INVITE],
)
def list_tournament_events(
    services: Services, caller: Caller, tournament_id: str, query: Query
) -> Page[TournamentEvent]:
    """List a tournament's events"""
    return TournamentFollower(services, caller, tournament_id).page(**query)


@Route(
    "GET /v1/tournaments/<tournament_id>/stream",
    ANYONE_OR_TICKET,
    Answer("The events, as they happen.", media_type=EVENT_STREAM),
    Answer("It is over and you have seen all of it. Do not reconnect.", 204, media_type=None),
    query=queries.StreamQuery(),
    parameters=[INVITE],
)
def stream_tournament_events(
    services: Services, caller: Caller, tournament_id: str, query: Query
) -> Response:
    """Follow a tournament as server-sent events

    This works as a game's stream does. Each message's `data` is a `TournamentEvent`.
    """
    return stream_of_events(TournamentFollower(services, caller, tournament_id).batches(**query))


@Route(
    "POST /v1/tournaments/<tournament_id>/tickets",
    SIGNED_IN,
    Answer("The ticket.", 201),
    parameters=[INVITE],
    only_reads=True,
)
def create_tournament_ticket(services: Services, caller: Caller, tournament_id: str) -> Ticket:
    """Get a ticket for a browser's EventSource

    For two minutes, `?ticket=` opens this tournament's stream as you.
    """
    return TournamentFollower(services, caller, tournament_id).ticket()


@Route(
    "GET /v1/tournaments/<tournament_id>/standings",
    ANYONE,
    Answer("A page of the standings, the best first."),
    query=queries.Page(),
    parameters=[INVITE],
)
def list_tournament_standings(
    services: Services, caller: Caller, tournament_id: str, query: Query
) -> Page[TournamentStanding]:
    """Read a tournament's standings alone"""
    return downloads.list_standings(services, caller, tournament_id, **query)


@Route(
    "GET /v1/tournaments/<tournament_id>/standings.csv",
    ANYONE,
    Answer("The standings, in UTF-8.", media_type="text/csv", also_as=TEXT),
    parameters=[INVITE],
)
def save_tournament_standings(services: Services, caller: Caller, tournament_id: str) -> Response:
    """Save a tournament's standings as CSV

    Each cell of `names` begins with an apostrophe, so that a spreadsheet keeps it as text.
    """
    text = downloads.standings_as_csv(services, caller, tournament_id)
    response = Reply(text, 200, "text/csv; charset=utf-8")
    response.headers.set("Content-Disposition", "attachment", filename=f"rummy-{tournament_id}.csv")
    return response


@Route(
    "GET /v1/tournaments/<tournament_id>/rulings",
    ANYONE,
    Answer("A page of rulings, oldest first."),
    query=queries.ShortPage(),
    parameters=[INVITE],
)
def list_tournament_rulings(
    services: Services, caller: Caller, tournament_id: str, query: Query
) -> Page[TournamentRuling]:
    """List the director's and the operator's rulings on a tournament's games"""
    return directing.list_rulings(services, caller, tournament_id, **query)


@Route(
    "GET /v1/tournaments/<tournament_id>/disputes",
    SIGNED_IN,
    Answer("A page of disputes, oldest first."),
    query=queries.ShortPage(),
    parameters=[INVITE],
)
def list_tournament_disputes(
    services: Services, caller: Caller, tournament_id: str, query: Query
) -> Page[DisputeView]:
    """List the disputes about a tournament's games

    The director and the operator see them all. A player sees those about their own games. A page
    may be short, or even empty, before the last.
    """
    return disputes.list_tournament_disputes(services, caller, tournament_id, **query)


@Route(
    "GET /v1/tournaments/<tournament_id>/export",
    ANYONE,
    Answer("One JSON document a line.", media_type=NDJSON, also_as=TEXT),
    parameters=[INVITE],
)
def export_tournament(services: Services, caller: Caller, tournament_id: str) -> Response:
    """Export a tournament

    The first line is the tournament, in the format `rummy-tournament/1`. Each later line is the
    `Export` of one of its games. That is all that `rummy verify` needs. A game that cannot be
    exported is reported as in `GET /v1/exports`.
    """
    lines = downloads.export_tournament(services, caller, tournament_id)
    return download(lines, f"rummy-{tournament_id}.ndjson")
