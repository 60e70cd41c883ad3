"""Evidence on luck and on collusion."""

from rummy_proof.fairness.luck import LuckReport
from rummy_proof.fairness.partners import PartnersReport
from rummy_service.access.caller import Caller
from rummy_service.actions import fairness
from rummy_service.http.auth import OPERATOR, SIGNED_IN
from rummy_service.http.routing import Answer, Parameter, Query, Route
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services


@Route(
    "GET /v1/players/<player_id>/luck",
    SIGNED_IN,
    Answer("The counts, and what they suggest."),
    query=queries.LuckQuery(),
    parameters=[Parameter("player_id", "path", "Or `me`.")],
    problems=[403],
)
def get_luck(services: Services, caller: Caller, player_id: str, query: Query) -> LuckReport:
    """Compare a player's cards with chance

    For that player and the operator. It counts the deals and draws in the player's newest 1,000
    ended games. A game is counted a moment after it ends. Practice does not count. The report is
    evidence, not proof.
    """
    return fairness.get_luck(services, caller, player_id, **query)


@Route("GET /v1/players/<player_id>/partners", OPERATOR, Answer("Their partners, most met first."))
def get_partners(services: Services, caller: Caller, player_id: str) -> PartnersReport:
    """Look for collusion

    For the operator. It lists the people whom a player met in their newest 1,000 ended games. For
    each pair, it shows how much more they feed each other than their play with others explains. The
    report is evidence, not proof.
    """
    return fairness.get_partners(services, caller, player_id)
