"""Every error as an RFC 9457 problem document, with a stable `code`."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from http import HTTPStatus
from typing import Annotated, ClassVar, Final, NamedTuple, Self

from flask import Flask, Response, request
from marshmallow import ValidationError
from msgspec import Meta, Struct
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException, InternalServerError, MethodNotAllowed

from rummy_events.store.errors import (
    STORE_ERRORS,
    Damaged,
    NotFound,
    QueryFailed,
    StoreError,
)
from rummy_refusals import Refusal
from rummy_service.access.limits import TooFast
from rummy_service.access.visibility import may_see
from rummy_service.actions.server import NotReady
from rummy_service.http import auth
from rummy_service.http.messages import json_reply
from rummy_service.wiring import Services

log = logging.getLogger(__name__)

MEDIA_TYPE: Final = "application/problem+json"


class Kind(NamedTuple):
    """The problems that share a status."""

    codes: Sequence[str]
    name: str = ""
    """The response's name in `openapi.yaml`. Empty if no route lists this status."""
    description: str = ""
    """`{codes}` is replaced by the codes that the rest of the description does not name."""


KINDS: Final = {
    400: Kind(
        ["malformed_request"],
        "Malformed",
        "{codes}: the body is not JSON, repeats a key, or is nested too deep.",
    ),
    401: Kind(["unauthorized"], "Unauthorized", "{codes}: the token is missing or wrong."),
    403: Kind(
        ["forbidden", "not_seated"],
        "Forbidden",
        "{codes}, or `not_seated`: you have no seat here, resigned it or are eliminated.",
    ),
    404: Kind(["not_found"], "NotFound", "{codes}: it does not exist, or it is private."),
    405: Kind(["method_not_allowed"]),
    409: Kind(
        [
            "stale_view",
            "not_your_turn",
            "wrong_phase",
            "game_not_playing",
            "game_full",
            "already_seated",
            "hand_in_progress",
            "quota_reached",
            "not_ready",
            "last_token",
            "game_damaged",
        ],
        "Conflict",
        "Not at this point of the game: {codes}. "
        "`game_damaged` means that the stored game is not as the server wrote it.",
    ),
    413: Kind(["too_large"], "TooLarge", "{codes}: the body is over its limit."),
    422: Kind(
        [
            "invalid_request",
            "idempotency_key_reused",
            "bad_signature",
            "card_not_held",
            "invalid_meld",
            "invalid_declaration",
            "invalid_lay_off",
            "discard_must_be_played",
            "cannot_discard_taken_card",
            "stock_empty",
            "not_in_ruleset",
            "too_much_deadwood",
            "contract_not_met",
        ],
        "Invalid",
        "`invalid_request` (the detail names the field), `idempotency_key_reused`, or "
        "`bad_signature`: a signed seat's signature is missing or wrong. "
        "For a command that breaks a rule: {codes}.",
    ),
    429: Kind(["rate_limited"], "RateLimited", "{codes}: too many requests or open streams."),
    500: Kind(["internal_error"]),
    503: Kind(
        ["store_unavailable", "too_new"],
        "Unavailable",
        "{codes}. A write may or may not have been stored: send it again with the same "
        "`Idempotency-Key`. `too_new` means that a newer release wrote this game: retry, and a "
        "newer process will answer.",
    ),
}

STATUS: Final = {code: status for status, kind in KINDS.items() for code in kind.codes}

_HEADERS: Final = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Problem(Struct, frozen=True):
    """RFC 9457. Branch on `code`, and show `detail` to the player as plain text."""

    type: str
    title: str
    status: int
    code: Annotated[str, Meta(extra_json_schema={"enum": list(STATUS)})]
    detail: str

    example: ClassVar = {
        "type": "about:blank",
        "title": "Conflict",
        "status": 409,
        "code": "wrong_phase",
        "detail": "Draw a card first.",
    }

    @classmethod
    def of(cls, code: str, detail: str) -> Self:
        return cls("about:blank", HTTPStatus(STATUS[code]).phrase, STATUS[code], code, detail)


def problem(code: str, detail: str, status: int | None = None) -> Response:
    body = Problem.of(code, detail)
    if status:
        body = replace(body, status=status, title=HTTPStatus(status).phrase)
    response = json_reply(body, body.status, MEDIA_TYPE)
    response.headers.update(_HEADERS.get(body.status, {}))
    return response


def install(app: Flask, services: Services) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(ValidationError, _invalid)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(Damaged, partial(_damaged, services))
    app.register_error_handler(NotReady, lambda error: problem("store_unavailable", str(error)))
    app.register_error_handler(QueryFailed, lambda _: _http(InternalServerError()))
    for failure in STORE_ERRORS:
        app.register_error_handler(failure, _store_unavailable)


def _refused(refusal: Refusal) -> Response:
    response = problem(refusal.code, refusal.detail)
    if isinstance(refusal, TooFast):
        response.headers["Retry-After"] = str(refusal.seconds)
    return response


def _invalid(error: ValidationError) -> Response:
    faults = list(_faults(error.messages, ()))
    return problem("invalid_request", " ".join(faults[:5]))


def _faults(messages: object, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _faults(inner, path if name == "_schema" else (*path, str(name)[:40]))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, path)
    else:
        yield f"{'.'.join(path) or 'body'}: {messages}"


def _http(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem("method_not_allowed", f"This route takes {allowed}.")
        response.headers["Allow"] = allowed
        return response
    if error is request.routing_exception:
        if request.path.startswith("/v1/v1/"):
            return problem("not_found", "Give your client the server's address without /v1.")
        return problem("not_found", "There is no such route. /openapi.yaml lists them all.")
    return problem(KINDS.get(error.code or 500, KINDS[400]).codes[0], error.description or "")


def _damaged(services: Services, error: Damaged) -> Response:
    log.error("%s", error)
    if error.aggregate in (services.rulings.aggregate.name, services.tournaments.aggregate.name):
        return problem("game_damaged", f"{error} Tell the operator.")
    if error.aggregate != services.games.aggregate.name:
        return _http(InternalServerError())
    if error.intact and not may_see(auth.identify(services), error.intact):
        return _refused(NotFound("game"))
    return problem("game_damaged", f"{error} Tell the operator, and keep your receipts.")


def _store_unavailable(error: Exception) -> Response:
    # Redis's own errors may quote a command, and with it hidden cards.
    cause = error if isinstance(error, StoreError) else type(error).__name__
    log.warning("The store is unavailable: %s", cause)
    return problem(
        "store_unavailable",
        "The store is down, full or read-only. Try again, with the same Idempotency-Key.",
    )
