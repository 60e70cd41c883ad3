"""Reading requests and writing replies."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from socket import SHUT_RD
from typing import Any, Final

import gevent
import msgspec
from flask import Response, request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge
from werkzeug.wsgi import ClosingIterator

from rummy_events.json_text import NotJson, read_json
from rummy_service.settings import STALL_SECONDS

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
            # For a whole piece, so that a caller cannot hold on by sending a byte now and then.
            with gevent.Timeout(STALL_SECONDS, TimeoutError):
                chunk = request.stream.read(MAX_BODY_BYTES)
        except TimeoutError:
            with suppress(OSError):
                request.environ["gunicorn.socket"].shutdown(SHUT_RD)
            raise BadRequest("The body stopped coming.") from None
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
        if not isinstance(body, bytes) or len(body) > MAX_BODY_BYTES:
            self.response = ClosingIterator(_in_pieces(self.response), getattr(body, "close", None))


def _in_pieces(parts: Iterable[Any]) -> Iterator[bytes]:
    """Each write must end within the limit on stalling, however slow the reader's line."""
    for part in parts:
        yield from (part[at : at + MAX_BODY_BYTES] for at in range(0, len(part), MAX_BODY_BYTES))


def json_reply(value: object, status: int = 200, media_type: str = JSON) -> Response:
    return Reply(msgspec.json.encode(value), status, media_type)
