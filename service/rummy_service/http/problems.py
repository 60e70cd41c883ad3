"""Every error as an RFC 9457 problem document, with a stable `code`."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from typing import Final

import msgspec
from flask import Flask, Response, request
from marshmallow import ValidationError
from redis import RedisError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.store.replicas import NotReplicated
from rummy_game.refusals import Refusal
from rummy_service.access.callers import Caller
from rummy_service.access.limits import TooFast
from rummy_service.http import auth
from rummy_service.http.messages import Reply

log = logging.getLogger(__name__)

_CODES: Final = {
    400: ["malformed_request"],
    401: ["unauthorized"],
    403: ["forbidden", "not_seated"],
    404: ["not_found"],
    405: ["method_not_allowed"],
    409: [
        "stale_view",
        "not_your_turn",
        "wrong_phase",
        "game_not_playing",
        "game_full",
        "already_seated",
        "hand_in_progress",
        "quota_reached",
        "not_ready",
        "game_damaged",
    ],
    413: ["too_large"],
    422: [
        "invalid_request",
        "idempotency_key_reused",
        "card_not_held",
        "invalid_meld",
        "invalid_lay_off",
        "discard_must_be_played",
        "cannot_discard_taken_card",
        "stock_empty",
        "not_in_ruleset",
        "too_much_deadwood",
        "contract_not_met",
    ],
    429: ["rate_limited"],
    500: ["internal_error"],
    503: ["store_unavailable", "too_new"],
}

STATUS: Final = {code: status for status, codes in _CODES.items() for code in codes}

_HEADERS: Final = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


def problem(code: str, detail: str) -> Response:
    status = STATUS[code]
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": detail,
    }
    response = Reply(msgspec.json.encode(body), status, "application/problem+json")
    response.headers.update(_HEADERS.get(status, {}))
    return response


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(ValidationError, _invalid)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(DamagedGame, _damaged)
    app.register_error_handler(RedisError, _store_unavailable)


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
        return problem("not_found", "There is no such route. /openapi.yaml lists them all.")
    return problem(_CODES.get(error.code or 500, _CODES[400])[0], error.description or "")


def _damaged(error: DamagedGame) -> Response:
    log.error("%s", error)
    if error.intact and not (auth.identify() or Caller()).may_see(error.intact):
        return _refused(NoSuchGame())
    return problem("game_damaged", f"{error} Tell the operator, and keep your receipts.")


def _store_unavailable(error: RedisError) -> Response:
    # Redis's own errors may quote a command, and with it hidden cards.
    cause = error if isinstance(error, NotReplicated) else type(error).__name__
    log.warning("Redis is unavailable: %s", cause)
    return problem(
        "store_unavailable",
        "The store is down, full or read-only. Try again, with the same Idempotency-Key.",
    )
