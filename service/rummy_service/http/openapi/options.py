"""Each ruleset's options, as types."""

import json

from rummy_game.rules import Ruleset
from rummy_game.rules.options import Number, Option
from rummy_game.rulesets import RULESETS
from rummy_service.http.openapi.nodes import Node, nullable


def of_ruleset(ruleset: Ruleset) -> Node:
    properties = {name: _schema(option) for name, option in ruleset.options.items()}
    return {"type": "object", "additionalProperties": False, "properties": properties}


def of_any_ruleset(description: str) -> Node:
    """One schema with the options of every ruleset.

    Client generators ignore `if`. With this schema their clients still reject a misspelt option.
    """
    properties = {
        name: {"type": _schema(option)["type"]}
        for ruleset in RULESETS.values()
        for name, option in ruleset.options.items()
    }
    closed = {"type": "object", "description": description, "additionalProperties": False}
    return closed | {"properties": dict(sorted(properties.items()))}


def _schema(option: Option) -> Node:
    """An option's schema, with the default stated only in the description.

    Given a `default`, some generators would always send it, or make the member required.
    """
    said = {"description": f"{option.description} Defaults to {json.dumps(option.default)}."}
    if not isinstance(option, Number):
        return {"type": "boolean", **said}
    schema = {"type": "integer", "minimum": option.minimum, "maximum": option.maximum, **said}
    return nullable(schema) if option.if_null else schema
