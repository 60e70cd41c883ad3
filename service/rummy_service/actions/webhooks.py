"""Setting an app's webhook, and seeing how it is doing."""

from functools import partial
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rummy_events.webhooks.registry import DeliveryError, OldSecret, Webhook, WebhookSettings
from rummy_proof import times
from rummy_proof.chain.wire import Moment
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.actions.games import request_key
from rummy_service.actions.pages import Page, page_of
from rummy_service.wiring import Services
from rummy_workers.webhooks import guard
from rummy_workers.webhooks.messages import new_secret

_OLD_SECRET_SECONDS: Final = 24 * 3600
_ROTATIONS_A_DAY: Final = 20


class WebhookView(Struct, frozen=True):
    app: str
    url: str
    status: Annotated[Literal["on", "off", "paused"], Meta(title="WebhookStatus")]
    """`off` after the receiver answered 410, until the next `PUT`. `paused` after a restore, until
    the operator resumes webhooks."""
    pending: int
    """How many notices wait to be delivered."""
    behind_seconds: float
    """The age of the oldest of them, or 0."""
    last_delivered_at: Moment | None
    last_error: DeliveryError | None
    """It stays after later deliveries succeed, so compare its time with `last_delivered_at`."""


class WebhookWithSecret(WebhookView, frozen=True):
    secret: str
    """It starts with `whsec_`. Only a `PUT` shows it."""


class WebhookRemoval(Struct, frozen=True):
    removed: bool
    """False if there was none."""


def put_webhook(
    services: Services, caller: Caller, key: str | None, url: str, rotate: bool = False
) -> WebhookWithSecret:
    app = caller.as_app()
    request = request_key(app, "webhook.rotate", key, None)
    try:
        target = guard.read_url(url := url.strip(), services.settings.webhook_allow)
        guard.addresses_of(target, partial(services.lookups.resolve, app))
    except guard.NotAllowed as fault:
        raise invalid("url", str(fault)) from None

    def change(was: WebhookSettings | None) -> WebhookSettings:
        # Without this check, a slow request with the app's old token could overwrite the webhook
        # that its new token has set.
        services.players.check_current(caller)
        if was is None:
            return WebhookSettings(url, caller.credential, new_secret())
        moved = replace(was, url=url)
        return _rotated(moved, request.name.hex() if request else None) if rotate else moved

    services.webhooks.change(app, change)
    services.outboxes.hasten(app)
    webhook = _own(services, caller)
    return WebhookWithSecret(**asdict(_shown(services, webhook)), secret=webhook.settings.secret)


def _rotated(settings: WebhookSettings, request: str | None) -> WebhookSettings:
    """Every old secret gets its whole day, so that a repeat with no key locks no receiver out."""
    old = settings.still_signing(now := times.now())
    if request and request in (each.request for each in old):
        return settings
    if len(old) >= _ROTATIONS_A_DAY:
        raise Refusal("quota_reached", f"A secret may be rotated {_ROTATIONS_A_DAY} times a day.")
    retired = OldSecret(settings.secret, times.later(now, _OLD_SECRET_SECONDS), request)
    return replace(settings, secret=new_secret(), old_secrets=(retired, *old))


def get_webhook(services: Services, caller: Caller) -> WebhookView:
    return _shown(services, _own(services, caller))


def delete_webhook(services: Services, caller: Caller) -> WebhookRemoval:
    while webhook := services.webhooks.find(caller.as_app()):
        services.players.check_current(caller)
        if services.webhooks.remove(webhook):
            return WebhookRemoval(True)
    return WebhookRemoval(False)


def list_webhooks(services: Services, caller: Caller, cursor: int, limit: int) -> Page[WebhookView]:
    caller.check_operator()
    found = filter(None, map(services.webhooks.find, services.apps.all()))
    page = page_of(list(found), cursor, limit)
    return Page([_shown(services, each) for each in page.items], page.next)


def resume_webhooks(services: Services, caller: Caller) -> None:
    caller.check_operator()
    services.webhooks.resume()


def _own(services: Services, caller: Caller) -> Webhook:
    webhook = services.webhooks.find(caller.as_app())
    if not (webhook and webhook.settings.credential == caller.credential):
        raise Refusal("not_found", "You have no webhook. Set one with PUT.")
    return webhook


def _shown(services: Services, webhook: Webhook) -> WebhookView:
    is_paused = services.webhooks.are_paused()
    return WebhookView(
        webhook.app,
        webhook.settings.url,
        "off" if not webhook.is_on else "paused" if is_paused else "on",
        *services.outboxes.backlog(webhook.app),
        webhook.delivered_at,
        webhook.error,
    )
