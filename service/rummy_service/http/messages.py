"""Reading requests and writing replies."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import chain
from socket import SHUT_RD
from typing import Any, Final

import gevent
import msgspec
from flask import Response, request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge
from werkzeug.wsgi import ClosingIterator

from rummy_proof.json_text import NotJson, read_json
from rummy_service.settings import STALL_SECONDS

MAX_BODY_BYTES: Final = 64 * 1024
JSON: Final = "application/json"
_SAFE_HEADERS: Final = (("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff"))


def read_body(limit: int, *, required: bool) -> Any:
    """The body as JSON, whatever its Content-Type says: `curl -d` calls everything a form."""
    text = b"".join(body_pieces(limit))
    try:
        return read_json(text) if text or required else {}
    except NotJson as error:
        raise not_json(error) from None


def body_size(limit: int) -> int:
    """The most bytes that the body can hold. A declared length over `limit` is refused unread."""
    if (declared := request.content_length) is None:
        return limit if "HTTP_TRANSFER_ENCODING" in request.environ else 0
    if declared > limit:
        raise _too_large(limit)
    return declared


def body_pieces(limit: int) -> Iterator[bytes]:
    declared, size = request.content_length, 0
    while size != declared and (piece := _next_piece()):
        if (size := size + len(piece)) > limit:
            raise _too_large(limit)
        yield piece
    if size < (declared or 0):
        raise BadRequest("The body is shorter than its Content-Length.")


def not_json(error: NotJson) -> BadRequest:
    return BadRequest(f"The body cannot be read as JSON: {error}.")


def cut_short() -> OSError:
    """The error to raise when a reply fails after its 200 was sent.

    gunicorn then hangs up without the last chunk, so the client can tell that the reply is partial.
    """
    return ConnectionResetError(errno.ECONNRESET, "The reply is not whole.")


def _next_piece() -> bytes:
    try:
        # The timeout covers a whole piece, so a caller cannot hold the connection by trickling
        # bytes.
        with gevent.Timeout(STALL_SECONDS, TimeoutError):
            return request.stream.read(MAX_BODY_BYTES)
    except TimeoutError:
        with suppress(OSError):
            request.environ["gunicorn.socket"].shutdown(SHUT_RD)
        raise BadRequest("The body stopped coming.") from None
    except (OSError, ParseException):
        raise BadRequest("The body's chunks are broken.") from None


def _too_large(limit: int) -> RequestEntityTooLarge:
    return RequestEntityTooLarge(f"This request's body may hold {limit} bytes at most.")


class Reply(Response):
    """A route's response. It may depend on the caller, so no cache may keep it."""

    def __init__(
        self, body: bytes | Iterable[bytes], status: int, kind: str, held: int = 0
    ) -> None:
        """`held` is the most bytes of a streamed body that can be in memory at once."""
        super().__init__(body, status, _SAFE_HEADERS, content_type=kind)
        self.held = len(body) if isinstance(body, bytes) else held
        if not isinstance(body, bytes) or len(body) > MAX_BODY_BYTES:
            self.response = ClosingIterator(_in_pieces(self.response), getattr(body, "close", None))

    def until_sent(self, place: AbstractContextManager[None]) -> None:
        stack = ExitStack()
        stack.enter_context(place)
        self.call_on_close(stack.close)
        self.response = ClosingIterator(
            chain(self.iter_encoded(), _closing(stack)), getattr(self.response, "close", None)
        )


def _closing(stack: ExitStack) -> Iterator[bytes]:
    stack.close()
    yield from ()


def _in_pieces(parts: Iterable[Any]) -> Iterator[bytes]:
    """Split the body into writes that even a slow reader finishes within `STALL_SECONDS`."""
    for part in parts:
        yield from (part[at : at + MAX_BODY_BYTES] for at in range(0, len(part), MAX_BODY_BYTES))


def json_reply(value: object, status: int = 200, media_type: str = JSON) -> Response:
    return Reply(msgspec.json.encode(value), status, media_type)
