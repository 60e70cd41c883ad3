"""Health, metrics and the API's document."""

from typing import Final

from flask import Response, current_app
from prometheus_client import CONTENT_TYPE_LATEST

from rummy_service.access.caller import Caller
from rummy_service.actions import server
from rummy_service.actions.server import Health
from rummy_service.http.auth import NO_TOKEN, OPERATOR
from rummy_service.http.messages import Reply
from rummy_service.http.routing import Answer, Route
from rummy_service.wiring import Services

_HEALTHY: Final = Answer("It is.", shared_as="Healthy")


@Route("GET /healthz", NO_TOKEN, _HEALTHY)
def check_alive(services: Services, caller: Caller) -> Health:
    """Is the API alive?"""
    return Health("ok")


@Route("GET /readyz", NO_TOKEN, _HEALTHY, problems=[503])
def check_ready(services: Services, caller: Caller) -> Health:
    """Can the API reach the store and a worker?"""
    return server.check_ready(services)


@Route(
    "GET /metrics",
    OPERATOR,
    Answer("The text exposition format.", media_type="text/plain"),
    problems=[503],
)
def read_metrics(services: Services, caller: Caller) -> Response:
    """Prometheus metrics, for the operator"""
    return Reply(server.read_metrics(services, caller), 200, CONTENT_TYPE_LATEST)


@Route("GET /openapi.yaml", NO_TOKEN, Answer("OpenAPI 3.1.", media_type="text/yaml"))
def get_contract(services: Services, caller: Caller) -> Response:
    """This document"""
    return Response(current_app.extensions["openapi"](), mimetype="text/yaml")
