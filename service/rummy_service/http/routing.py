"""Declaring a route. One declaration both serves it and describes it in `openapi.yaml`.

A route's function takes the services, the caller, the path's arguments, and its `body` or `query`
once loaded. It returns a struct. Its name is the operation's id, the first line of its docstring
the summary, and the rest the description.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal, Self, TypeAlias

from flask import Response, request
from marshmallow import EXCLUDE, Schema

from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import BYTES_A_WRITE, KEPT
from rummy_service.http.auth import Access
from rummy_service.http.messages import (
    JSON,
    MAX_BODY_BYTES,
    Reply,
    body_size,
    json_reply,
    read_body,
)
from rummy_service.wiring import Services

Query: TypeAlias = Mapping[str, Any]

API_PREFIX: Final = "/v1/"


@dataclass(frozen=True)
class Body:
    shape: object
    """The marshmallow schema or type that describes the body in `openapi.yaml`."""
    load: Callable[[Any], object] | None
    """Turns the parsed JSON into the route's `body`. If None, the route reads the body itself."""
    required: bool = True
    examples: Mapping[str, object] = field(default_factory=dict)
    limit: int = MAX_BODY_BYTES

    @classmethod
    def of(cls, schema: Schema, *, required: bool = True, limit: int = MAX_BODY_BYTES) -> "Body":
        return cls(type(schema), schema.load, required, limit=limit)


@dataclass(frozen=True)
class Parameter:
    """A parameter that is documented here but is not loaded by a query schema."""

    name: str
    place: Literal["path", "query", "header"]
    description: str = ""
    shape: object = str


@dataclass(frozen=True)
class Answer:
    description: str
    status: int = 200
    location: str = ""
    """A format string for the `Location` header. It is given the route's result."""
    media_type: str | None = JSON
    shape: object = None
    """The JSON's type, for a route that returns a `Response`. Others use their annotation."""
    example: str = ""
    shared_as: str = ""
    """The answer's name in `openapi.yaml`, if several routes share it."""
    also_as: str | None = None
    """Another media type for the same bytes, which a caller can ask for with `Accept`."""


@dataclass
class Route:
    """Decorates the function that answers the route."""

    line: str
    """The method and the path, as in `GET /v1/games/<game_id>`."""
    access: Access
    answer: Answer
    other_answer: Answer | None = None
    body: Body | None = None
    query: Schema | None = None
    parameters: Sequence[Parameter] = ()
    problems: Sequence[int] = ()
    """Error statuses to document, besides those that the rest of the declaration implies."""
    only_reads: bool = False
    """Whether the route only reads, as every GET does. A suspended player may call it."""
    erases: bool = False
    """Whether the route only erases. No suspension or allowance refuses that."""
    is_play: bool = False
    """Whether a player needs this route to make a move. If so, CPU debt does not block the call."""

    def __call__(self, function: Callable[..., object]) -> Self:
        self.function = function
        self.method, self.path = self.line.split()
        self.only_reads |= self.method == "GET"
        return self

    def serve(self, services: Services, /, **arguments: object) -> Response:
        caller = self.access.caller(services)
        if any("\0" in each for each in arguments.values() if isinstance(each, str)):
            # PostgreSQL rejects a query whose text argument holds a NUL.
            raise Refusal("not_found", "No id holds a NUL.")
        if not (self.only_reads or self.erases):
            caller.check_may_write()
        if not (self.is_play or self.erases):
            services.throttle.cpu.check(caller)
        with services.throttle.paid_by(caller):
            result = self.function(services, caller, **arguments, **self._load(services, caller))
            response = result if isinstance(result, Response) else self._reply(result)
        if self.method == "GET" and isinstance(response, Reply) and response.held > MAX_BODY_BYTES:
            response.until_sent(services.transfers.buffer(caller, response.held))
        return response

    def _load(self, services: Services, caller: Caller) -> dict[str, object]:
        loaded: dict[str, object] = {}
        if self.query:
            loaded["query"] = self.query.load(request.args.to_dict(), unknown=EXCLUDE)
        size = 0
        if self.body and self.body.load:
            with services.transfers.buffer(caller, size := body_size(self.body.limit)):
                sent = read_body(self.body.limit, required=self.body.required)
                loaded["body"] = services.throttle.compute(self.body.load, sent)
        if not (self.only_reads or self.erases):
            services.limiter.charge(KEPT, caller, BYTES_A_WRITE + size)
        return loaded

    def _reply(self, result: object) -> Response:
        response = json_reply(result, self.answer.status)
        if self.answer.location:
            response.headers["Location"] = self.answer.location.format(result)
        return response
