"""Requests to the server. No reply is trusted, not even to be short or to end."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException
from time import monotonic, sleep
from typing import Final, NamedTuple, TypeAlias, TypeVar

import msgspec
import urllib3

from rummy_cli.mirror.messages import Unfinished
from rummy_cli.progress import Show

_T = TypeVar("_T")
Receive: TypeAlias = Callable[[Iterator[bytes]], bytes]
"""Takes as many pieces of a successful reply as it wants, and gives what stands for its body."""

_TIMEOUT: Final = urllib3.Timeout(connect=10, read=20)
_PAUSES: Final = (0.1, 0.3, 0.6, 1.0, 1.0)
"""Between the tries of a request that fails. A longer outage ends the run."""
_MOST_RATE_LIMITS: Final = 20
_LONGEST_RATE_LIMIT: Final = 150
"""The seconds that one request waits in all. The server's own limits last a minute at most."""
_FREE_SECONDS: Final = 60
_LEAST_BYTES_A_SECOND: Final = 10_000
_USUAL_LIMIT: Final = 2**21


class Unavailable(Unfinished):
    """The server does not answer, or says that it cannot."""


class _Problem(msgspec.Struct):
    code: str = ""
    detail: str = ""


class Reply(NamedTuple):
    path: str
    status: int
    body: bytes
    retry_after: int = 0
    """0 if the reply has no such header."""

    def content(self) -> bytes:
        """The body of a successful reply."""
        if self.status != 200:
            raise Unfinished(self.in_words())
        return self.body

    def read_as(self, shape: type[_T]) -> _T:
        try:
            return msgspec.json.decode(self.content(), type=shape)
        except (ValueError, RecursionError) as error:
            raise Unfinished(f"The reply to GET {self.path} is malformed: {error}.") from None

    def problem(self) -> _Problem:
        with suppress(ValueError, RecursionError):
            if self.status != 200:
                return msgspec.json.decode(self.body, type=_Problem)
        return _Problem()

    def in_words(self) -> str:
        return f"GET {self.path} answered {self.status}. {self.problem().detail[:300]}".strip()


class Server:
    """Redirects are not followed, since they could lead the token elsewhere."""

    def __init__(self, address: str, token: str | None, show: Show) -> None:
        self._address, self._show = _checked_address(address), show
        self._token = None if token is None else _checked_token(token)
        self._http = urllib3.PoolManager(retries=False, timeout=_TIMEOUT)

    @property
    def has_token(self) -> bool:
        return self._token is not None

    def get(
        self,
        path: str,
        *,
        with_token: bool = False,
        limit: int = _USUAL_LIMIT,
        receive: Receive = b"".join,
    ) -> Reply:
        """Waits out rate limits and brief failures. Raises `Unavailable` after that."""
        pauses, limits, waited = iter(_PAUSES), 0, 0
        while True:
            try:
                reply = self._try(path, with_token, limit, receive)
            except (urllib3.exceptions.HTTPError, HTTPException, OSError) as error:
                trouble = f"GET {self._address}{path} failed: {_cause(error)}."
                if isinstance(error, urllib3.exceptions.ReadTimeoutError):
                    raise Unavailable(trouble) from None
            else:
                trouble = reply.in_words()
                if reply.status == 429:
                    seconds = reply.retry_after or 1
                    limits, waited = limits + 1, waited + seconds
                    if limits > _MOST_RATE_LIMITS or waited > _LONGEST_RATE_LIMIT:
                        raise Unavailable(trouble)
                    self._show(f"Waiting {seconds} s for the server's rate limit")
                    sleep(seconds)
                    continue
                if reply.status < 500 or reply.problem().code == "too_new":
                    return reply
            if (pause := next(pauses, None)) is None:
                raise Unavailable(trouble)
            sleep(pause)

    def _try(self, path: str, with_token: bool, limit: int, receive: Receive) -> Reply:
        headers = {"Cache-Control": "no-cache"}
        if with_token:
            headers["Authorization"] = f"Bearer {self._token}"
        response = self._http.request(
            "GET", self._address + path, headers=headers, redirect=False, preload_content=False
        )
        try:
            if response.status == 200:
                body = receive(_pieces(response, path, limit))
            else:
                body = b"".join(_pieces(response, path, _USUAL_LIMIT))
        finally:
            # Only a connection whose reply was read to its end can be used again.
            if not response.closed:
                response.close()
            response.release_conn()
        if self._token and response.status != 200:
            # An error's text gets printed, and it could quote the request.
            body = body.replace(self._token.encode(), b"(the token)")
        seconds = re.fullmatch("[0-9]{1,9}", response.headers.get("Retry-After", ""))
        return Reply(path, response.status, body, max(int(seconds[0]), 1) if seconds else 0)


def _pieces(response: urllib3.BaseHTTPResponse, path: str, limit: int) -> Iterator[bytes]:
    size, began = 0, monotonic()
    while piece := response.read1(2**16):
        size += len(piece)
        if size > limit or monotonic() > began + _FREE_SECONDS + size / _LEAST_BYTES_A_SECOND:
            raise Unfinished(
                f"The reply to GET {path} is too {'long' if size > limit else 'slow'}."
            )
        yield piece


def _cause(error: BaseException) -> str:
    """The innermost error is the one that a person can read."""
    if isinstance(error, urllib3.exceptions.ProtocolError):
        return "the connection broke"
    while error.__cause__:
        error = error.__cause__
    return getattr(error, "strerror", None) or str(error)


def _checked_address(typed: str) -> str:
    """The docs also give the address of the API and of the log, so those will do as well."""
    address = re.sub(r"(/v1(/log)?)?/*\Z", "", typed.strip())
    with suppress(urllib3.exceptions.LocationParseError):
        url = urllib3.util.parse_url(address)
        if url.scheme in ("http", "https") and url.host and not (url.query or url.fragment):
            return address
    raise Unfinished(f"{typed!r} is no server's address. Write it as in http://127.0.0.1:8000")


def _checked_token(typed: str) -> str:
    token = typed.strip().strip("\"'").removeprefix("Bearer ")
    if not re.fullmatch("[!-~]+", token):
        raise Unfinished("The token is empty, or has a character that no token has.")
    return token
