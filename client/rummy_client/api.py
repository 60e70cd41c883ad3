"""Calls to the API. Each is retried until it is answered or its time runs out."""

import copy
import random
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, BinaryIO, Final, NamedTuple, Self, TypeAlias, TypeVar
from urllib.parse import urlencode, urlsplit

import msgspec
import urllib3

from rummy_client.errors import BadReply, Refused, SignedOut, Unreachable
from rummy_proof.chain.export import MAX_UPLOAD_BYTES
from rummy_proof.json_text import NotJson, read_json

LONGEST_WAIT: Final = 30
"""The longest that a long poll waits, in seconds."""

SHORTEST_POLL: Final = 0.25
"""The least seconds between polls, so that a server which answers at once is not hammered."""

_TIMEOUT: Final = urllib3.Timeout(connect=10, read=LONGEST_WAIT + 15)
# The server sends a keep-alive every 10 seconds.
_STREAM_TIMEOUT: Final = urllib3.Timeout(connect=10, read=15)
_FIRST_PAUSE: Final = 0.02
_LONGEST_PAUSE: Final = 2.0
_RETRIED: Final = (408, 429)
_PIECE_BYTES: Final = 2**16

_T = TypeVar("_T")
_Reader: TypeAlias = Callable[[urllib3.BaseHTTPResponse], bytes]


class _Reply(NamedTuple):
    status: int
    body: bytes
    retry_after: float


class Page(msgspec.Struct):
    items: list[Any]
    next: str | None


class Api:
    """An HTTP client. Replies are parsed JSON, unchecked and unescaped. Threads may share one.

    A call is retried for `patience` seconds. Redirects are not followed: they could leak the token.
    """

    def __init__(self, server: str, token: str | None = None, *, patience: float = 300) -> None:
        if urlsplit(server).scheme not in ("http", "https") or not urlsplit(server).hostname:
            raise ValueError(f"{server!r} is no server. Write it as in http://127.0.0.1:8000")
        self.server, self.token, self.patience = server.rstrip("/"), token, patience
        self._http = urllib3.PoolManager(maxsize=16, retries=False, timeout=_TIMEOUT)

    def with_token(self, token: str | None) -> Self:
        """A copy that calls with another token and shares these connections."""
        other = copy.copy(self)
        other.token = token
        return other

    def get(self, path: str, **query: object) -> Any:
        return self.call("GET", _with_query(path, query))

    def download(
        self, path: str, file: BinaryIO, is_whole: Callable[[BinaryIO], bool], **query: object
    ) -> None:
        """Save a reply of any length. One that is cut short is asked for again, unless `is_whole`
        accepts what came."""

        def save(reply: urllib3.BaseHTTPResponse) -> bytes:
            file.seek(0)
            file.truncate()
            try:
                file.writelines(reply.stream(_PIECE_BYTES))
            except urllib3.exceptions.ProtocolError:
                file.seek(0)
                if not is_whole(file):
                    raise
            return b""

        self._retry("GET", _with_query(path, query), None, {}, _RETRIED, save)

    def stream(self, path: str, **query: object) -> urllib3.BaseHTTPResponse:
        """Open a stream of server-sent events. It is tried once, and its status is not checked."""
        headers = {"Accept": "text/event-stream", "Connection": "close", **self._authorization()}
        return self._http.request(
            "GET",
            self.server + _with_query(path, query),
            headers=headers,
            redirect=False,
            preload_content=False,
            timeout=_STREAM_TIMEOUT,
        )

    def items(self, path: str, **query: object) -> Iterator[Any]:
        """The items of a list, through all its pages."""
        cursor = None
        while True:
            page = shaped(self.get(path, **query, cursor=cursor), Page)
            yield from page.items
            if (cursor := page.next) is None:
                return

    def post(self, path: str, body: object = None, *, key: str | None = None) -> Any:
        return self.call("POST", path, body, key=key)

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        key: str | None = None,
        waits_out_limits: bool = True,
    ) -> Any:
        """All tries of a write carry the same `Idempotency-Key`, so the write happens once."""
        headers = {"Content-Type": "application/json"}
        if method != "GET":
            headers["Idempotency-Key"] = key or secrets.token_hex(16)
        data = None if body is None else msgspec.json.encode(body)
        retried = _RETRIED if waits_out_limits else (408,)
        return _parsed(self._retry(method, path, data, headers, retried, _body_of))

    def close(self) -> None:
        self._http.clear()

    def _authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _retry(
        self,
        method: str,
        path: str,
        data: bytes | None,
        headers: dict[str, str],
        retried: tuple[int, ...],
        read: _Reader,
    ) -> bytes:
        if not path.startswith("/"):
            raise ValueError(f"{path!r} is no path. Write it as in /v1/games")
        headers |= self._authorization()
        stop, backoff = time.monotonic() + self.patience, _FIRST_PAUSE
        while True:
            pause = random.uniform(backoff / 2, backoff)
            try:
                reply = self._try(method, path, data, headers, read)
            except urllib3.exceptions.SSLError as error:
                if "CERTIFICATE_VERIFY_FAILED" in str(error):
                    raise Unreachable(f"{self.server} is not trusted: {error}") from None
                trouble = str(error)
            except (urllib3.exceptions.HTTPError, OSError) as error:
                trouble = str(error)
            else:
                if reply.status < 300:
                    return reply.body
                if reply.status < 500 and reply.status not in retried:
                    raise _refusal(reply)
                trouble, pause = str(_refusal(reply)), max(pause, reply.retry_after)
            if time.monotonic() + pause > stop:
                raise Unreachable(f"{self.server} does not answer: {trouble}")
            time.sleep(pause)
            backoff = min(backoff * 2, _LONGEST_PAUSE)

    def _try(
        self, method: str, path: str, data: bytes | None, headers: Mapping[str, str], read: _Reader
    ) -> _Reply:
        reply = self._http.request(
            method, self.server + path, data, headers=headers, redirect=False, preload_content=False
        )
        body = read(reply) if reply.status < 300 else _body_of(reply)
        seconds = reply.headers.get("Retry-After", "")
        return _Reply(reply.status, body, float(seconds) if seconds.isdecimal() else 0)


def _with_query(path: str, query: Mapping[str, object]) -> str:
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path


def _body_of(reply: urllib3.BaseHTTPResponse) -> bytes:
    body = bytearray()
    for part in reply.stream(_PIECE_BYTES):
        body += part
        if len(body) > MAX_UPLOAD_BYTES:
            reply.close()
            raise BadReply("The server's reply is longer than any game.")
    return bytes(body)


def shaped(reply: Any, shape: type[_T]) -> _T:
    try:
        return msgspec.convert(reply, shape)
    except msgspec.ValidationError as error:
        raise BadReply(f"The server's reply is malformed: {error}") from None


def _parsed(body: bytes) -> Any:
    try:
        return read_json(body) if body else None
    except NotJson as error:
        raise BadReply(f"The server's reply is not JSON: {error}") from None


def _refusal(reply: _Reply) -> Refused:
    if reply.status == 401:
        return SignedOut()
    with suppress(NotJson):
        match read_json(reply.body):
            case {"code": str(code), "detail": str(detail)}:
                return Refused(reply.status, code, detail)
    return Refused(reply.status, f"http_{reply.status}", "This is not an answer of the API.")
