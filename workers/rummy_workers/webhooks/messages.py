"""A delivery's body and headers, as Standard Webhooks 1.0 defines them."""

import hmac
import secrets
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Final

import msgspec
from msgspec.structs import replace

from rummy_events.notices import NoticeView
from rummy_events.webhooks.outboxes import Entry
from rummy_events.webhooks.registry import Webhook
from rummy_proof import times

_PREFIX: Final = "whsec_"


def new_secret() -> str:
    return _PREFIX + b64encode(secrets.token_bytes(32)).decode()


def body_of(entry: Entry, notice: NoticeView) -> bytes:
    return msgspec.json.encode({"type": notice.type, "timestamp": entry.made_at, "data": notice})


def headers_for(webhook: Webhook, entry: Entry, body: bytes) -> dict[str, str]:
    now, settings = times.now(), webhook.settings
    name, timestamp = _id_of(webhook, entry), str(int(times.epoch_seconds(now)))
    signed = f"{name}.{timestamp}.".encode() + body
    signing = [settings.secret, *(each.secret for each in settings.still_signing(now))]
    return {
        "Content-Type": "application/json",
        "User-Agent": "rummy-webhooks",
        "webhook-id": name,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(_signature(each, signed) for each in signing),
    }


def _id_of(webhook: Webhook, entry: Entry) -> str:
    """The id follows from the notice, so it is the same if a crash makes the notice anew."""
    identity = (webhook.salt, replace(entry.notice, deadline=None), entry.version)
    return f"msg_{sha256(msgspec.json.encode(identity)).hexdigest()[:32]}"


def _signature(secret: str, signed: bytes) -> str:
    key = b64decode(secret.removeprefix(_PREFIX))
    return f"v1,{b64encode(hmac.digest(key, signed, 'sha256')).decode()}"
