"""Reading requests and writing replies."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

import msgspec
from flask import Response, request
from gunicorn.http.errors import ParseException
from marshmallow import EXCLUDE, Schema
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from rummy_events.json_text import NotJson, read_json
from rummy_events.store.idempotency import RequestKey
from rummy_game.refusals import invalid

MAX_BODY_BYTES: Final = 64 * 1024
_MAX_KEY_LENGTH: Final = 255
_SAFE_HEADERS: Final = (("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff"))


def body(*, optional: bool = False) -> Any:
    """The body as JSON, whatever its Content-Type says: `curl -d` calls everything a form."""
    text = body_bytes(MAX_BODY_BYTES)
    return {} if optional and not text else parse(text)


def body_bytes(limit: int) -> bytes:
    """A body that declares itself too large is refused unread."""
    declared, text = request.content_length or 0, bytearray()
    while max(declared, len(text)) <= limit:
        try:
            chunk = request.stream.read(MAX_BODY_BYTES)
        except (OSError, ParseException):
            raise BadRequest("The body's chunks are broken.") from None
        if not chunk:
            if len(text) < declared:
                raise BadRequest("The body is shorter than its Content-Length.")
            return bytes(text)
        text += chunk
    raise RequestEntityTooLarge(f"This request's body may hold {limit} bytes at most.")


def parse(text: bytes) -> Any:
    try:
        return read_json(text)
    except NotJson as error:
        raise BadRequest(f"The body cannot be read as JSON: {error}.") from None


def query(schema: Schema) -> Any:
    return schema.load(request.args.to_dict(), unknown=EXCLUDE)


def request_key(player: str, asked: object) -> RequestKey | None:
    """`asked` is the request as loaded, so a repeat may spell the same thing another way."""
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return None
    if not 0 < len(key) <= _MAX_KEY_LENGTH:
        raise invalid("Idempotency-Key", f"Must hold 1 to {_MAX_KEY_LENGTH} characters.")
    return RequestKey.of(player, str(request.endpoint), key, asked)


class Reply(Response):
    """What a route answers. It may depend on the caller, so no cache may keep it."""

    def __init__(self, body: bytes | Iterable[bytes], status: int, kind: str) -> None:
        super().__init__(body, status, _SAFE_HEADERS, content_type=kind)


def reply(value: object, status: int = 200, location: str | None = None) -> Response:
    response = Reply(msgspec.json.encode(value), status, "application/json")
    if location:
        response.headers["Location"] = location
    return response


def listing(items: Sequence[object], following: object | None) -> Response:
    return reply({"items": items, "next": None if following is None else str(following)})


def page_of(items: Sequence[object], cursor: int, limit: int) -> Response:
    """One page of a list that is held whole."""
    end = cursor + limit
    return listing(items[cursor:end], end if end < len(items) else None)
