"""Reads the settings from the environment. Every kind of process gets them from here."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple, Self
from urllib.parse import quote, unquote

from click import ClickException

from rummy_proof.chain.endorsements import Endorsement
from rummy_workers.webhooks.guard import Endpoint, NotAllowed, read_endpoint

MAX_CONNECTIONS: Final = 10_000
"""The most connections that one API process accepts."""

STALL_SECONDS: Final = 15
"""The longest that a caller may take to send 64 KB of a body, or to read that much of a reply."""

_KEY: Final = re.compile("[0-9a-f]{64}")
_ENDORSEMENT: Final = re.compile("([0-9a-f]{64}):([0-9a-f]{64}):([0-9a-f]{128})")
_SECONDS_IN: Final = {
    "second": 1,
    "minute": 60,
    "hour": 3600,
    "day": 86_400,
    "month": 30 * 86_400,
    "year": 360 * 86_400,
}
_RATE: Final = re.compile(rf"([0-9]+)\s*(?:/|per)\s*([0-9]*)\s*({'|'.join(_SECONDS_IN)})s?")


class Rate(NamedTuple):
    amount: int
    unit: str
    units: int = 1

    @property
    def seconds(self) -> int:
        return self.units * _SECONDS_IN[self.unit]

    def __str__(self) -> str:
        return f"{self.amount} per {self.units} {self.unit}"


class CannotStart(ClickException):
    """A failure to start. Its message is one line that says what is wrong and what to do."""


@dataclass(frozen=True)
class Settings:
    store_url: str = field(repr=False)
    queue_url: str = field(repr=False)
    database_url: str = field(repr=False)
    signing_key: str = field(repr=False)
    operator_token: str = field(repr=False)
    past_keys: list[str]
    endorsements: list[Endorsement]
    withdrawn_keys: list[str]
    rate_limit: Rate | None
    proxies: int
    origins: list[str]
    closed_signup: bool
    replicas: int | None
    webhook_allow: frozenset[Endpoint]
    signed_heads_folder: Path | None
    """Only `rummy serve` sets this, for the API processes that it starts."""

    @classmethod
    def read(cls, environ: Mapping[str, str]) -> Self:
        store_url, queue_url = redis_urls(environ)
        heads_folder = environ.get("RUMMY_WITNESSES")
        return cls(
            store_url,
            queue_url,
            database_url(environ),
            signing_key(_required(environ, "RUMMY_SIGNING_KEY")),
            _required(environ, "RUMMY_OPERATOR_TOKEN"),
            public_keys(environ, "RUMMY_PAST_KEYS"),
            endorsements(environ.get("RUMMY_ENDORSEMENTS", "")),
            public_keys(environ, "RUMMY_WITHDRAWN_KEYS"),
            _rate_limit(environ.get("RUMMY_RATE_LIMIT", "1000/10 seconds")),
            int(_one_of(environ, "RUMMY_PROXIES", *"0123456789")),
            [origin.rstrip("/") for origin in _listed(environ.get("RUMMY_CORS_ORIGINS", "*"))],
            closed_signup=_one_of(environ, "RUMMY_SIGNUP", "open", "operator") == "operator",
            replicas=replicas(environ),
            webhook_allow=webhook_allow(environ),
            signed_heads_folder=Path(heads_folder) if heads_folder else None,
        )


def environment() -> dict[str, str]:
    """The environment for child processes. This server's settings are trimmed and checked."""
    environ = dict(os.environ)
    for name in os.environ:
        is_ours = name.startswith(("RUMMY_", "REDIS_URL", "DATABASE_URL", "WEB_"))
        if is_ours and (value := environ.pop(name).strip()):
            environ[name] = value
    processes = environ.setdefault("WEB_CONCURRENCY", str(min(os.cpu_count() or 1, 4)))
    if not re.fullmatch("[1-9][0-9]{0,2}", processes):
        raise CannotStart("WEB_CONCURRENCY must be a number of API processes, from 1 to 999.")
    log_level(environ)
    replicas(environ)
    archive_seconds(environ)
    webhook_allow(environ)
    if "DATABASE_URL" in environ:
        environ["DATABASE_URL"] = database_url(environ)
    return environ


def signing_key(text: str, source: object = "RUMMY_SIGNING_KEY") -> str:
    if not _KEY.fullmatch(key := text.strip().lower()):
        raise CannotStart(f"{source} must be 64 hex digits: try `openssl rand -hex 32`.")
    return key


def public_keys(environ: Mapping[str, str], name: str) -> list[str]:
    if not all(map(_KEY.fullmatch, keys := _listed(environ.get(name, "")))):
        raise CannotStart(f"{name} must be public keys of 64 hex digits, with commas.")
    return keys


def endorsements(text: str, source: object = "RUMMY_ENDORSEMENTS") -> list[Endorsement]:
    found = [_ENDORSEMENT.fullmatch(each) for each in _listed(text)]
    read = [Endorsement(*each.groups()) for each in found if each]
    if not (all(found) and all(each.is_genuine() for each in read)):
        raise CannotStart(f"{source} must be genuine endorsements, each as OLD:NEW:SIGNATURE.")
    return read


def as_setting(endorsement: Endorsement) -> str:
    return f"{endorsement.old}:{endorsement.new}:{endorsement.signature}"


def redis_urls(environ: Mapping[str, str]) -> tuple[str, str]:
    """The event store's URL, and the queue's."""
    store_url = _required(environ, "REDIS_URL")
    queue_url = environ.get("RUMMY_QUEUE_URL", store_url)
    if "+cluster:" in queue_url:
        raise CannotStart("RQ cannot run on a cluster. Set RUMMY_QUEUE_URL to a Redis of its own.")
    return store_url, queue_url


def database_url(environ: Mapping[str, str]) -> str:
    """The archive's URL. A SQLite path is made absolute, as processes run in different folders."""
    url = _required(environ, "DATABASE_URL")
    if (path := url.removeprefix("sqlite:///")) not in (url, "", ":memory:"):
        return sqlite_url(Path(unquote(path)))
    if not url.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        raise CannotStart(
            "DATABASE_URL must be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
        )
    return url


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{quote(str(path.expanduser().resolve()))}"


def archive_seconds(environ: Mapping[str, str]) -> float:
    text = environ.get("RUMMY_ARCHIVE_SECONDS", "3600")
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text):
        raise CannotStart("RUMMY_ARCHIVE_SECONDS must be a number of seconds, such as 3600.")
    return max(float(text), 0.1)


def replicas(environ: Mapping[str, str]) -> int | None:
    wanted = _one_of(environ, "RUMMY_REPLICAS", "auto", *"0123456789")
    return None if wanted == "auto" else int(wanted)


def webhook_allow(environ: Mapping[str, str]) -> frozenset[Endpoint]:
    try:
        return frozenset(map(read_endpoint, _listed(environ.get("RUMMY_WEBHOOK_ALLOW", ""))))
    except NotAllowed:
        raise CannotStart(
            "RUMMY_WEBHOOK_ALLOW must list each host:port, with commas and no http://, "
            "as in 127.0.0.1:3000,[::1]:3000."
        ) from None


def log_level(environ: Mapping[str, str]) -> str:
    return _one_of(environ, "RUMMY_LOG_LEVEL", "info", "debug", "warning", "error")


def is_vouched_for(environ: Mapping[str, str]) -> bool:
    return _one_of(environ, "RUMMY_REDIS_IS_DURABLE", "no", "yes") == "yes"


def _required(environ: Mapping[str, str], name: str) -> str:
    if value := environ.get(name):
        return value
    raise CannotStart(f"{name} is not set. Set it, or run `rummy serve`, which provides one.")


def _listed(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _one_of(environ: Mapping[str, str], name: str, *choices: str) -> str:
    """The first choice is the default."""
    if (value := environ.get(name, choices[0]).lower()) not in choices:
        raise CannotStart(f"{name} must be one of {', '.join(choices)}.")
    return value


def _rate_limit(text: str) -> Rate | None:
    """Read `off`, `100/second` or `1000 per 10 seconds`. In a list of rates, the first applies."""
    if text.lower() == "off":
        return None
    first, *others = (_RATE.fullmatch(each.strip()) for each in re.split(":?[,;|]", text.lower()))
    if not (first and all(others)):
        raise CannotStart("RUMMY_RATE_LIMIT must be `off`, or a rate like `100/second`.")
    return Rate(int(first[1]), first[3], int(first[2] or 1) or 1)
