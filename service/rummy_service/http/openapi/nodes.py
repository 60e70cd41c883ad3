"""The pieces that the document is made of."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from rummy_service.http.openapi import docstrings

Node: TypeAlias = dict[str, Any]


def ref(section: str, name: str) -> Node:
    return {"$ref": f"#/components/{section}/{name}"}


def camel_case(name: str) -> str:
    return "".join(word.capitalize() for word in re.split("[_-]", name))


def filled(**members: object) -> Node:
    """A node without the members that are None or empty."""
    return {name: value for name, value in members.items() if value not in (None, "", [], {})}


def nullable(schema: Node) -> Node:
    if "type" in schema and "enum" not in schema:
        kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        return {**schema, "type": [*kinds, "null"]}
    return {"oneOf": [schema, {"type": "null"}]}


def object_of(
    owner: type, properties: Mapping[str, Node], required: Sequence[str], *, closed: bool = False
) -> Node:
    """An object's schema. Its descriptions and its example come from the class `owner`."""
    return filled(
        type="object",
        description=docstrings.of_class(owner),
        additionalProperties=False if closed else None,
        required=list(required),
        properties={
            name: schema | filled(description=docstrings.of_field(owner, name))
            for name, schema in properties.items()
        },
        examples=[vars(owner)["example"]] if "example" in vars(owner) else None,
    )


def told_apart_by_type(variants: Mapping[str, Node]) -> Node:
    mapping = {tag: variant["$ref"] for tag, variant in variants.items()}
    return {
        "oneOf": list(variants.values()),
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
