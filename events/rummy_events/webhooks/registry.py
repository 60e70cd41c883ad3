"""Each app's webhook: where it posts, its secrets, and how its last deliveries went."""

from collections.abc import Callable
from typing import Literal, NamedTuple, cast

import msgspec
from msgspec import Struct
from redis import Redis

from rummy_events import ids
from rummy_events.accounts import Account
from rummy_events.store.redis import keys, scripts
from rummy_events.store.redis.connection import scan
from rummy_events.store.redis.replicas import Replicas
from rummy_proof.chain.wire import Moment


class OldSecret(Struct, frozen=True):
    secret: str
    until: Moment
    request: str | None
    """Identifies the request that replaced it, if that had an idempotency key."""


class WebhookSettings(Struct, frozen=True):
    url: str
    credential: str
    """The digest of the app's token. The webhook exists only while that token works."""
    secret: str
    old_secrets: tuple[OldSecret, ...] = ()

    def __repr__(self) -> str:
        """Leaves out the secrets, and the URL, which may hold one too."""
        return "WebhookSettings(...)"

    def still_signing(self, now: Moment) -> tuple[OldSecret, ...]:
        return tuple(each for each in self.old_secrets if now < each.until)


class DeliveryError(Struct, frozen=True):
    at: Moment
    message: str
    """What went wrong. Of the receiver's reply, it quotes only the status code."""


class Webhook(NamedTuple):
    app: str
    settings: WebhookSettings
    is_on: bool
    salt: str
    """Goes into the id of each delivery."""
    delivered_at: Moment | None
    error: DeliveryError | None
    stored: bytes
    """The settings as they were read, to notice a change since."""


class Webhooks:
    def __init__(self, redis: Redis, replicas: Replicas) -> None:
        self._redis, self._replicas = redis, replicas
        self._script = scripts.load(redis, "outbox_functions", "webhook_write")

    def find(self, app: str) -> Webhook | None:
        """The app's webhook. If the token that set it has gone, this removes it instead.

        So the write that replaces a token also ends the webhook, whichever process dies after it.
        """
        while fields := cast("dict[bytes, bytes]", self._redis.hgetall(keys.WEBHOOK(app))):
            found = _read(app, fields)
            account = cast("bytes | None", self._redis.get(keys.ACCOUNT(app)))
            if account and Account.read(account).token(found.settings.credential):
                return found
            self.remove(found)
        return None

    def drop_if_revoked(self, app: str) -> None:
        """Delete the URL and the secrets now, and not only when they are next looked for."""
        self.find(app)

    def change(self, app: str, change: Callable[[WebhookSettings | None], WebhookSettings]) -> None:
        """Set a webhook and turn it on. `change` reruns if another write wins."""
        while True:
            found = self.find(app)
            changed = msgspec.json.encode(change(found.settings if found else None))
            if self._write(app, found.stored if found else b"", "set", changed):
                return

    def remove(self, webhook: Webhook) -> bool:
        """Does nothing, and returns False, if its settings have changed since they were read."""
        return self._write(webhook.app, webhook.stored, "remove")

    def turn_off(self, webhook: Webhook) -> bool:
        """Does nothing, and returns False, if its settings have changed since they were read."""
        return self._write(webhook.app, webhook.stored, "turn off")

    def are_paused(self) -> bool:
        return bool(self._redis.exists(keys.WEBHOOKS_PAUSED()))

    def pause_after_restore(self) -> int:
        """Pause deliveries if the store has any webhook. Returns how many it has.

        Deliveries get new ids. A game that went back will need moves that a receiver has already
        made, and the receiver must not skip those notices as repeats.
        """
        names = scan(self._redis, keys.WEBHOOK)
        for name in names:
            self._redis.hset(name, "salt", ids.new_salt())
        if names:
            self._redis.set(keys.WEBHOOKS_PAUSED(), 1)
        return len(names)

    def resume(self) -> None:
        self._redis.delete(keys.WEBHOOKS_PAUSED())
        self._replicas.catch_up(keys.WEBHOOKS_PAUSED())

    def _write(
        self, app: str, was: bytes, action: Literal["set", "turn off", "remove"], new: bytes = b""
    ) -> bool:
        is_done = self._script((keys.WEBHOOK(app),), (app, was, action, new, ids.new_salt()))
        self._replicas.catch_up(keys.WEBHOOK(app))
        return bool(is_done)


def _read(app: str, fields: dict[bytes, bytes]) -> Webhook:
    return Webhook(
        app,
        msgspec.json.decode(fields[b"settings"], type=WebhookSettings),
        b"on" in fields,
        fields[b"salt"].decode(),
        fields.get(b"delivered_at", b"").decode() or None,
        msgspec.json.decode(fields.get(b"error", b"null"), type=DeliveryError | None),
        fields[b"settings"],
    )
