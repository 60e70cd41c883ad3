"""Settings, from the environment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from click import ClickException


class CannotStart(ClickException):
    """One line that says what is wrong and what to do."""


@dataclass(frozen=True)
class Settings:
    store_url: str = field(repr=False)
    queue_url: str = field(repr=False)
    signing_key: str = field(repr=False)
    operator_token: str = field(repr=False)

    @classmethod
    def read(cls, environ: Mapping[str, str]) -> Self:
        store_url, queue_url = redis_urls(environ)
        signing_key = _required(environ, "RUMMY_SIGNING_KEY")
        if not re.fullmatch("[0-9a-fA-F]{64}", signing_key):
            raise CannotStart(
                "RUMMY_SIGNING_KEY must be 64 hex digits: try `openssl rand -hex 32`."
            )
        return cls(store_url, queue_url, signing_key, _required(environ, "RUMMY_OPERATOR_TOKEN"))


def redis_urls(environ: Mapping[str, str]) -> tuple[str, str]:
    """The event store's URL, and the queue's."""
    store_url = _required(environ, "REDIS_URL")
    return store_url, environ.get("RUMMY_QUEUE_URL", "").strip() or store_url


def _required(environ: Mapping[str, str], name: str) -> str:
    if value := environ.get(name, "").strip():
        return value
    raise CannotStart(f"{name} is not set. Set it, or run `rummy serve`, which provides one.")
