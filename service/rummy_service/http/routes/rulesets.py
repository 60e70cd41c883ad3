"""The rulesets."""

from rummy_service.access.caller import Caller
from rummy_service.actions import rulesets
from rummy_service.actions.pages import Page
from rummy_service.actions.rulesets import RulesetView
from rummy_service.http.auth import NO_TOKEN
from rummy_service.http.routing import Answer, Query, Routes
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services

routes = Routes("games")


@routes.add(
    "GET /v1/rulesets",
    NO_TOKEN,
    Answer("The rulesets that new games can use."),
    query=queries.Page(),
)
def list_rulesets(services: Services, caller: Caller, query: Query) -> Page[RulesetView]:
    """List the rulesets"""
    return rulesets.list_rulesets(**query)
