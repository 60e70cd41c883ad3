"""Apps' webhooks."""

from typing import Any

from rummy_service.access.caller import Caller
from rummy_service.actions import webhooks
from rummy_service.actions.pages import Page
from rummy_service.actions.webhooks import WebhookRemoval, WebhookView, WebhookWithSecret
from rummy_service.http.auth import APP, OPERATOR
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, idempotency_key
from rummy_service.http.routing import Answer, Body, Query, Route
from rummy_service.http.schemas import bodies, queries
from rummy_service.wiring import Services


@Route(
    "PUT /v1/apps/me/webhook",
    APP,
    Answer("The webhook, with its secret."),
    body=Body.of(bodies.WebhookRequest()),
    parameters=[IDEMPOTENCY_KEY],
    problems=[404, 409],
)
def put_webhook(services: Services, caller: Caller, body: dict[str, Any]) -> WebhookWithSecret:
    """Have your notices posted to a URL

    Each notice of your feed is posted as `{"type", "timestamp", "data"}`, where `data` is the
    `Notice`, and is signed as Standard Webhooks 1.0 says. Answer with a 2xx within 15 seconds, or
    it is tried again, for three days. A 410 turns the webhook off.

    A later `PUT` keeps the secret and all that waits to be delivered, even with a new URL. It also
    turns the webhook on, and has failed deliveries tried again at once.
    """
    return webhooks.put_webhook(services, caller, idempotency_key(), **body)


@Route("GET /v1/apps/me/webhook", APP, Answer("The webhook."), problems=[404])
def get_webhook(services: Services, caller: Caller) -> WebhookView:
    """See how far behind your webhook is, and its last error"""
    return webhooks.get_webhook(services, caller)


@Route("DELETE /v1/apps/me/webhook", APP, Answer("You now have no webhook."))
def delete_webhook(services: Services, caller: Caller) -> WebhookRemoval:
    """Remove your webhook

    Its secret goes too. Replacing the app's token does the same.
    """
    return webhooks.delete_webhook(services, caller)


@Route("GET /v1/webhooks", OPERATOR, Answer("A page of webhooks."), query=queries.Page())
def list_webhooks(services: Services, caller: Caller, query: Query) -> Page[WebhookView]:
    """List the apps' webhooks

    For the operator. No secret is shown.
    """
    return webhooks.list_webhooks(services, caller, **query)


@Route("POST /v1/webhooks/resume", OPERATOR, Answer("The webhooks."))
def resume_webhooks(services: Services, caller: Caller) -> Page[WebhookView]:
    """Resume webhooks after a restore

    For the operator. A restored store may be a trial copy, or may hold webhooks that were removed
    since the backup, so it delivers nothing until this is sent. A repeat does no harm.
    """
    webhooks.resume_webhooks(services, caller)
    return webhooks.list_webhooks(services, caller, 0, queries.Page.longest)
