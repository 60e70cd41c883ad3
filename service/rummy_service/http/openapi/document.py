"""The whole document: a path for each route, and the components that they share."""

import re
from collections import Counter
from collections.abc import Iterator
from inspect import cleandoc
from typing import Final, get_type_hints

from rummy_service.http import api, auth, problems
from rummy_service.http.messages import JSON
from rummy_service.http.openapi import docstrings
from rummy_service.http.openapi.layout import to_yaml
from rummy_service.http.openapi.nodes import Node, camel_case, filled, ref
from rummy_service.http.openapi.schemas import Schemas
from rummy_service.http.routing import API_PREFIX, Answer, Body, Parameter, Route

_HEADING: Final = "# Written by `make openapi` from the server's code. Edit that, not this.\n"
_ARGUMENT: Final = re.compile(r"<(?:\w+:)?(\w+)>")
_RETRY_AFTER: Final = {
    "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}
}


def document_text() -> str:
    return _HEADING + to_yaml(_Document().write())


class _Document:
    def __init__(self) -> None:
        self._schemas = Schemas()
        self._responses: dict[str, Node] = {}

    def write(self) -> Node:
        paths: dict[str, dict[str, Node]] = {}
        for tag, route in api.ROUTES:
            path = _ARGUMENT.sub(r"{\1}", route.path)
            paths.setdefault(path, {})[route.method.lower()] = self._operation(route, tag)
        operations = [operation for item in paths.values() for operation in item.values()]
        return {
            "openapi": "3.1.0",
            "info": api.INFO,
            "servers": [{"url": "/"}],
            "security": [{"token": []}],
            "tags": [{"name": tag, "description": text} for tag, (text, _) in api.TAGS.items()],
            "paths": paths,
            "components": {
                "securitySchemes": auth.SCHEMES,
                "parameters": _share_parameters(operations),
                "responses": dict(sorted(self._responses.items())),
                "schemas": dict(sorted(self._schemas.named.items())),
            },
        }

    def _operation(self, route: Route, tag: str) -> Node:
        summary, _, description = cleandoc(route.function.__doc__ or "").partition("\n\n")
        name = camel_case(route.function.__name__)
        operation = filled(
            operationId=name[0].lower() + name[1:],
            tags=[tag],
            summary=summary,
            description=docstrings.unwrapped(description),
        )
        if route.access.security is not None:
            operation["security"] = route.access.security
        answers = filter(None, (route.answer, route.other_answer))
        responses = {str(each.status): self._answer(route, each) for each in answers}
        responses |= {str(each): self._problem(each) for each in sorted(set(_statuses(route)))}
        return operation | filled(
            parameters=list(self._parameters(route)),
            requestBody=route.body and self._body(route.body),
            responses=responses,
        )

    def _parameters(self, route: Route) -> Iterator[Node]:
        declared = {each.name: each for each in route.parameters}
        for name in _ARGUMENT.findall(route.path):
            yield self._parameter(declared.pop(name, Parameter(name, "path")))
        for name, field in route.query.fields.items() if route.query else ():
            place = field.metadata.get("place", "query")
            description = docstrings.of_field(type(route.query), name)
            schema = self._schemas.of_field(field)
            yield {"name": field.data_key or name, "in": place} | filled(
                required=field.required or None, description=description, schema=schema
            )
        yield from map(self._parameter, declared.values())

    def _parameter(self, parameter: Parameter) -> Node:
        return {"name": parameter.name, "in": parameter.place} | filled(
            required=parameter.place == "path" or None,
            description=parameter.description,
            schema=self._schemas.of_type(parameter.shape),
        )

    def _body(self, body: Body) -> Node:
        examples = {name: {"value": value} for name, value in body.examples.items()}
        content = filled(schema=self._schemas.of_type(body.shape), examples=examples)
        return filled(required=body.required or None, content={JSON: content})

    def _answer(self, route: Route, answer: Answer) -> Node:
        response: Node = {"description": answer.description}
        if answer.location:
            response["headers"] = {"Location": {"schema": {"type": "string"}}}
        if answer.media_type:
            shape = answer.shape or get_type_hints(route.function)["return"]
            schema = self._schemas.of_type(shape if answer.media_type == JSON else str)
            kinds = filter(None, (answer.media_type, answer.also_as))
            response["content"] = {x: filled(schema=schema, example=answer.example) for x in kinds}
        return self._shared(answer.shared_as, response) if answer.shared_as else response

    def _problem(self, status: int) -> Node:
        kind = problems.KINDS[status]
        *others, last = [f"`{code}`" for code in kind.codes if f"`{code}`" not in kind.description]
        codes = f"{', '.join(others)} or {last}" if others else last
        response = filled(
            description=kind.description.format(codes=codes),
            headers=_RETRY_AFTER if status in (429, 503) else None,
            content={problems.MEDIA_TYPE: {"schema": self._schemas.of_type(problems.Problem)}},
        )
        return self._shared(kind.name, response)

    def _shared(self, name: str, response: Node) -> Node:
        self._responses[name] = response
        return ref("responses", name)


def _statuses(route: Route) -> Iterator[int]:
    """The error statuses that the route can return."""
    yield from (*route.problems, *route.access.problems)
    if not route.only_reads:
        yield 403
    if route.body:
        yield from (400, 413, 422)
    if route.query or any(each.place == "header" for each in route.parameters):
        yield 422
    if _ARGUMENT.search(route.path):
        yield 404
    if "<game_id>" in route.path or "<tournament_id>" in route.path:
        # Any stored game or tournament may turn out to be damaged.
        yield 409
    if route.path.startswith(API_PREFIX):
        yield from (429, 503)


def _share_parameters(operations: list[Node]) -> dict[str, Node]:
    """Replace each repeated parameter with a reference, and return the shared definitions."""
    uses = Counter(repr(each) for one in operations for each in one.get("parameters", ()))
    shared: dict[str, Node] = {}
    for operation in operations:
        for place, parameter in enumerate(operation.get("parameters", ())):
            name = camel_case(parameter["name"])
            if uses[repr(parameter)] > 1 and shared.setdefault(name, parameter) == parameter:
                operation["parameters"][place] = ref("parameters", name)
    return shared
