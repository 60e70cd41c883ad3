"""JSON Schema for Python types and marshmallow fields.

msgspec and apispec can each write schemas, but neither names an alias such as `Card` or reads a
field's docstring, and their unions and defaults would change the clients that people generate.
"""

from collections.abc import Container, Iterable
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin

from marshmallow import fields, validate
from msgspec import Meta, Raw, Struct, UnsetType, structs

from rummy_bots import LEVELS
from rummy_game.commands import Command
from rummy_game.events import EVENT_TYPES, Practice
from rummy_game.rulesets import RULESETS
from rummy_proof.chain.wire import PRIVATE_PARTS, WireEvent
from rummy_service.http.openapi import docstrings, options
from rummy_service.http.openapi.names import name_of
from rummy_service.http.openapi.nodes import (
    Node,
    camel_case,
    filled,
    nullable,
    object_of,
    ref,
    told_apart_by_type,
)
from rummy_service.http.schemas.bodies import AskedOptions, GameRequest, PracticeDecks
from rummy_service.http.schemas.commands import BESIDE_A_COMMAND
from rummy_service.http.schemas.fields import LARGEST, Flag, JsonObject

_PLAIN: Final = {str: "string", int: "integer", float: "number", bool: "boolean", dict: "object"}
_PLAIN_FIELDS: Final = {
    fields.String: str,
    fields.Integer: int,
    fields.Float: float,
    fields.Boolean: bool,
    Flag: bool,
}

# The modules that define these aliases cannot import the lists of choices.
_CHOICES: Final[dict[str | None, Iterable[str]]] = {"RulesetId": RULESETS, "BotLevel": LEVELS}


class Schemas:
    """Builds schemas. Structs, request schemas and titled aliases are shared through `named`."""

    def __init__(self) -> None:
        self.named: dict[str, Node] = {}

    def of_type(self, kind: Any) -> Node:
        origin, args = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._annotated(*args)
        if origin in (Union, UnionType):
            return self._union([each for each in args if each is not UnsetType])
        if origin is Literal:
            return {"type": "string"} | ({"enum": list(args)} if args[1:] else {"const": args[0]})
        if origin in (list, tuple):
            return {"type": "array", "items": self.of_type(args[0])}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of_type(args[1])}
        if kind in (Raw, Any):
            return {}
        if kind in _PLAIN:
            return {"type": _PLAIN[kind]}
        if kind is Practice:
            # Requests and replies share the schema `Practice`, so describe the request's form.
            return self.of_type(PracticeDecks)
        if kind is AskedOptions:
            return self._name(name_of(kind), options.of_any_ruleset(docstrings.of_class(kind)))
        if kind is GameRequest:
            return self._name(name_of(kind), self._body(kind) | self._options_by_ruleset())
        if kind is WireEvent:
            return self._name(name_of(kind), self._events())
        is_struct = issubclass(origin or kind, Struct)
        return self._name(name_of(kind), self._struct(kind) if is_struct else self._body(kind))

    def of_field(self, field: fields.Field[Any]) -> Node:
        if "shape" in field.metadata:
            return self.of_type(field.metadata["shape"])
        if isinstance(field, fields.Nested):
            return self.of_type(field.nested)
        if isinstance(field, fields.List):
            schema = {"type": "array", "items": self.of_field(field.inner)}
        else:
            schema = self.of_type(_PLAIN_FIELDS[type(field)])
        return reduce(or_, map(_constraints, field.validators), schema)

    def _name(self, name: str, schema: Node) -> Node:
        if self.named.setdefault(name, schema) != schema:
            raise ValueError(f"Two different schemas are called {name}.")
        return ref("schemas", name)

    def _annotated(self, kind: Any, meta: Meta) -> Node:
        schema = self.of_type(kind) | filled(
            description=meta.description,
            enum=list(_CHOICES.get(meta.title, ())),
            minimum=meta.ge,
            maximum=meta.le,
            minLength=meta.min_length,
            maxLength=meta.max_length,
            pattern=meta.pattern,
        )
        schema |= (meta.extra_json_schema or {}) | filled(examples=meta.examples)
        return self._name(meta.title, schema) if meta.title else schema

    def _union(self, kinds: list[Any]) -> Node:
        if NoneType in kinds:
            return nullable(self._union([each for each in kinds if each is not NoneType]))
        if len(kinds) == 1:
            return self.of_type(kinds[0])
        if all(each in _PLAIN for each in kinds):
            return {"type": [_PLAIN[each] for each in kinds]}
        return self._commands(reduce(or_, kinds))

    def _members(self, struct: Any, but: Container[str] = ()) -> tuple[dict[str, Node], list[str]]:
        """Each field's schema, and the fields that are always there."""
        omits_defaults = (get_origin(struct) or struct).__struct_config__.omit_defaults
        properties, required = {}, []
        for field in (each for each in structs.fields(struct) if each.name not in but):
            kind = field.type
            if omits_defaults and field.default is None:
                kind = reduce(or_, (each for each in get_args(kind) if each is not NoneType))
            properties[field.name] = self.of_type(kind)
            if field.required or not (omits_defaults or UnsetType in get_args(kind)):
                required.append(field.name)
        return properties, required

    def _struct(self, struct: Any) -> Node:
        return object_of(get_origin(struct) or struct, *self._members(struct))

    def _body(self, schema: type[JsonObject]) -> Node:
        members = [(each.data_key or name, each) for name, each in schema().fields.items()]
        properties = {
            name: nullable(self.of_field(each)) if each.allow_none else self.of_field(each)
            for name, each in members
        }
        required = [name for name, each in members if each.required]
        return object_of(schema, properties, required, closed=schema.is_closed)

    def _options_by_ruleset(self) -> Node:
        """Tie each ruleset to its options with a chain of `if`s.

        Client generators would turn `allOf` or `oneOf` into extra classes.
        """
        rest: Node = {}
        for ruleset in reversed(RULESETS.values()):
            own = self._name(camel_case(ruleset.id) + "Options", options.of_ruleset(ruleset))
            is_it = {"properties": {"ruleset": {"const": ruleset.id}}}
            rest = filled(**{"if": is_it, "then": {"properties": {"options": own}}, "else": rest})
        return rest

    def _commands(self, union: Any) -> Node:
        beside, suffix = (BESIDE_A_COMMAND, "Command") if union == Command else ({}, "Play")
        variants = {}
        for command in get_args(union):
            tag, (own, required) = command.__struct_config__.tag, self._members(command)
            properties = {"type": {"type": "string", "const": tag}, **own}
            properties |= {name: self.of_field(each) for name, each in beside.items()}
            schema = object_of(command, properties, ["type", *required], closed=True)
            variants[tag] = self._name(command.__name__ + suffix, schema)
        return self._name(name_of(union), told_apart_by_type(variants))

    def _events(self) -> Node:
        """A schema for each type of event, although the one struct `WireEvent` carries them all."""
        shared = self._members(WireEvent, but=("type", "data", "private"))
        envelope = self._name("Envelope", object_of(WireEvent, *shared))
        variants = {}
        for tag, event in EVENT_TYPES.items():
            own = {"type": {"type": "string", "const": tag}, "data": self._struct(event)}
            if event in PRIVATE_PARTS:
                own["private"] = self._struct(PRIVATE_PARTS[event])
            rest = {"type": "object", "required": ["type", "data"], "properties": own}
            variants[tag] = self._name(f"{event.__name__}Event", {"allOf": [envelope, rest]})
        return told_apart_by_type(variants)


def _constraints(validator: object) -> Node:
    match validator:
        case validate.Range(min=least, max=most):
            return filled(minimum=least, maximum=None if most == LARGEST else most)
        case validate.Length(min=least, max=most):
            return filled(minItems=least, maxItems=most)
        case validate.OneOf(choices=choices):
            return {"enum": list(choices)}
        case validate.Regexp(regex=regex):
            return {"pattern": "^" + str(regex.pattern).replace(r"\Z", "$")}
    raise TypeError(f"No schema states {validator}.")
