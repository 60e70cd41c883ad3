"""Reading requests and writing replies."""

from collections.abc import Iterable
from typing import Any, Final

import msgspec
from flask import Response, request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from rummy_events.json_text import NotJson, read_json

MAX_BODY_BYTES: Final = 64 * 1024
JSON: Final = "application/json"
_SAFE_HEADERS: Final = (("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff"))


def read_body(limit: int, *, required: bool) -> Any:
    """The body as JSON, whatever its Content-Type says: `curl -d` calls everything a form."""
    text = body_bytes(limit)
    return parse(text) if text or required else {}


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


class Reply(Response):
    """What a route answers. It may depend on the caller, so no cache may keep it."""

    def __init__(self, body: bytes | Iterable[bytes], status: int, kind: str) -> None:
        super().__init__(body, status, _SAFE_HEADERS, content_type=kind)


def json_reply(value: object, status: int = 200, media_type: str = JSON) -> Response:
    return Reply(msgspec.json.encode(value), status, media_type)
