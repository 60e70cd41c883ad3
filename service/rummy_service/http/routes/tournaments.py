"""Creating, finding, entering and running tournaments."""

from typing import Annotated, Any, Final

from msgspec import Meta

from rummy_proof.views.tournaments import TournamentView
from rummy_service.access.caller import Caller
from rummy_service.actions.pages import Page
from rummy_service.actions.tournaments import reading, running
from rummy_service.actions.tournaments.reading import TournamentListing
from rummy_service.actions.tournaments.running import NamedTournament, NewEntry
from rummy_service.http.auth import ANYONE, HOST, PLAYER, SIGNED_IN
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, INVITE, idempotency_key
from rummy_service.http.routing import Answer, Body, Parameter, Query, Route
from rummy_service.http.schemas import queries
from rummy_service.http.schemas import tournaments as bodies
from rummy_service.wiring import Services

_VIEW: Final = Answer("The tournament as you may see it.", shared_as="Tournament")


@Route(
    "GET /v1/tournaments",
    ANYONE,
    Answer("A page of tournaments."),
    query=queries.TournamentsPage(),
    problems=[403],
)
def list_tournaments(services: Services, caller: Caller, query: Query) -> Page[TournamentListing]:
    """Find tournaments

    Public ones and your own, newest first. A page holds at most 100.
    """
    return reading.list_tournaments(services, caller, **query)


@Route(
    "POST /v1/tournaments",
    HOST,
    Answer("The director's view, with any `invite`.", 201, location="/v1/tournaments/{.id}"),
    body=Body.of(bodies.TournamentRequest()),
    parameters=[IDEMPOTENCY_KEY],
    problems=[409],
)
def create_tournament(services: Services, caller: Caller, body: NamedTournament) -> TournamentView:
    """Create a tournament

    You become its director. You may enter it too, but once it has started only the operator can
    then rule, stop a game or remove an entry.
    """
    return running.create_tournament(services, caller, body, idempotency_key())


@Route(
    "GET /v1/tournaments/<tournament_id>",
    ANYONE,
    _VIEW,
    query=queries.Waiting(),
    parameters=[INVITE],
)
def get_tournament(
    services: Services, caller: Caller, tournament_id: str, query: Query
) -> TournamentView:
    """Read a tournament

    Whoever may see it may also watch, replay and export its games. With an `invite`, pass that to
    the games' routes too.
    """
    return reading.get_tournament(services, caller, tournament_id, **query)


@Route(
    "PATCH /v1/tournaments/<tournament_id>", SIGNED_IN, _VIEW, body=Body.of(bodies.TournamentName())
)
def rename_tournament(
    services: Services, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> TournamentView:
    """Change or erase a tournament's name

    For its director and the operator.
    """
    return running.rename(services, caller, tournament_id, **body)


@Route("DELETE /v1/tournaments/<tournament_id>", SIGNED_IN, _VIEW)
def cancel_tournament(services: Services, caller: Caller, tournament_id: str) -> TournamentView:
    """Cancel a tournament

    For its director and the operator. Its tables that have not started are cancelled too. A game in
    play goes on.
    """
    return running.cancel(services, caller, tournament_id)


@Route(
    "POST /v1/tournaments/<tournament_id>/entries",
    PLAYER,
    _VIEW,
    body=Body.of(bodies.EntryRequest(), required=False),
    parameters=[INVITE, IDEMPOTENCY_KEY],
)
def enter_tournament(
    services: Services, caller: Caller, tournament_id: str, body: NewEntry
) -> TournamentView:
    """Enter a tournament

    Each of your tables then comes as an `invited` notice, and as `you.game` in the view. Take your
    seat within `show_seconds`, or you forfeit the round. `swiss` takes late entries until its
    middle round is paired. After the start nobody enters twice.
    """
    return running.enter(services, caller, tournament_id, body, idempotency_key())


@Route(
    "DELETE /v1/tournaments/<tournament_id>/entries/me", PLAYER, _VIEW, parameters=[IDEMPOTENCY_KEY]
)
def withdraw_entry(services: Services, caller: Caller, tournament_id: str) -> TournamentView:
    """Withdraw from a tournament

    This withdraws your partners too, or takes back your naming of them. You forfeit a table that
    has not started. A game in play goes on.
    """
    return running.withdraw(services, caller, tournament_id, idempotency_key())


@Route(
    "DELETE /v1/tournaments/<tournament_id>/entries/<int:entry>",
    SIGNED_IN,
    _VIEW,
    parameters=[Parameter("entry", "path", shape=Annotated[int, Meta(ge=0)])],
)
def remove_entry(
    services: Services, caller: Caller, tournament_id: str, entry: int
) -> TournamentView:
    """Remove an entry

    For the director and the operator. It has the effect of a withdrawal.
    """
    return running.remove(services, caller, tournament_id, entry)


@Route(
    "POST /v1/tournaments/<tournament_id>/rounds", SIGNED_IN, _VIEW, parameters=[IDEMPOTENCY_KEY]
)
def start_round(services: Services, caller: Caller, tournament_id: str) -> TournamentView:
    """Start the first round, or the next

    For the director and the operator. It takes two entries, and the round before must have ended.
    """
    return running.start_round(services, caller, tournament_id, idempotency_key())
