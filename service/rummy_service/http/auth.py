"""Identifies a request's caller, and defines the kinds of caller that a route can require."""

import select
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import IPv6Address, IPv6Network
from socket import socket
from typing import Final
from wsgiref.types import WSGIEnvironment

from flask import request
from msgspec.structs import replace

from rummy_events.tournaments.aggregate import stream_of
from rummy_service.access.caller import Caller, same_secret
from rummy_service.wiring import Services

SCHEMES: Final = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A player's token, an app's, or the operator's.",
    },
    "ticket": {
        "type": "apiKey",
        "in": "query",
        "name": "ticket",
        "description": "From a game's or a tournament's `/tickets`. A token never goes in a URL.",
    },
}


@dataclass(frozen=True)
class Access:
    """Who may call a route. It is checked before the request's shape is."""

    caller: Callable[[Services], Caller]
    security: Sequence[Mapping[str, Sequence[str]]] | None = None
    """The route's OpenAPI `security` value. None means the default, which is a token."""
    problems: Sequence[int] = (401,)


def identify(services: Services) -> Caller:
    """Find out who is calling, without refusing anybody. The result is cached for the request."""
    environ = request.environ
    if "rummy.caller" not in environ:
        bearer = _bearer(services, environ.get("HTTP_AUTHORIZATION"))
        environ["rummy.caller"] = _as_connected(bearer, environ)
    caller: Caller = environ["rummy.caller"]
    return caller


def _checked(check: Callable[[Caller], object], services: Services) -> Caller:
    check(caller := identify(services))
    return caller


def _ticket_holder(services: Services) -> Caller:
    if (ticket := request.args.get("ticket")) is None:
        return ANYONE.caller(services)
    path = request.view_args or {}
    stream = path.get("game_id") or stream_of(path["tournament_id"])
    holder = services.tickets.holder(ticket, stream)
    services.players.check_current(holder)
    return _as_connected(holder, request.environ)


NO_TOKEN: Final = Access(lambda _: Caller(), security=[], problems=())
NEWCOMER: Final = Access(identify, [{}, {"token": []}])
ANYONE: Final = Access(partial(_checked, Caller.check_token), [{"token": []}, {}])
ANYONE_OR_TICKET: Final = Access(_ticket_holder, [{"token": []}, {"ticket": []}, {}])
SIGNED_IN: Final = Access(partial(_checked, Caller.check_signed_in))
PLAYER: Final = Access(partial(_checked, Caller.as_player), problems=(401, 403))
HOST: Final = Access(partial(_checked, Caller.as_host), problems=(401, 403))
APP: Final = Access(partial(_checked, Caller.as_app), problems=(401, 403))
LAST_TOKEN: Final = Access(identify, problems=(401, 403))
"""Lets any token through, so that the action can accept one that has just been replaced."""
OPERATOR: Final = Access(partial(_checked, Caller.check_operator), problems=(401, 403))


def _bearer(services: Services, header: str | None) -> Caller:
    if header is None:
        return Caller()
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        return Caller(has_wrong_token=True)
    if same_secret(token := token.strip(), services.settings.operator_token):
        return Caller(is_operator=True, token=token)
    return services.players.authenticate(token) or Caller(token=token, has_wrong_token=True)


def _as_connected(caller: Caller, environ: WSGIEnvironment) -> Caller:
    query: Mapping[str, str] = request.args if environ.get("QUERY_STRING") else {}
    return replace(
        caller,
        address=_address(environ.get("REMOTE_ADDR", "")),
        invite=query.get("invite"),
        share=query.get("share"),
        has_hung_up=partial(_is_closed, environ.get("gunicorn.socket")),
    )


def _address(text: str) -> str:
    """The address that limits count against. An IPv6 subscriber has a /64, which counts as one."""
    if ":" in text:
        with suppress(ValueError):
            parsed = IPv6Address(text)
            return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return text[:64]


def _is_closed(connection: socket | None) -> bool:
    """A waiting client sends nothing, so a readable connection is a closed one."""
    if connection is None:
        return False
    ready = select.poll()
    ready.register(connection, select.POLLIN)
    return bool(ready.poll(0))
