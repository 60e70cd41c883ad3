"""Each ruleset's options, as types."""

import json

from rummy_game.rules import Ruleset
from rummy_game.rules.options import Number, Option
from rummy_game.rulesets import RULESETS
from rummy_service.http.openapi.nodes import Node, nullable


def name_for(ruleset: Ruleset) -> str:
    return "".join(word.capitalize() for word in ruleset.id.split("_")) + "Options"


def of_ruleset(ruleset: Ruleset) -> Node:
    properties = {name: _schema(option) for name, option in ruleset.options.items()}
    return {"type": "object", "additionalProperties": False, "properties": properties}


def of_any_ruleset(description: str) -> Node:
    """Generators ignore `if`. This much lets their clients still reject a misspelt option."""
    properties = {
        name: {"type": _schema(option)["type"]}
        for ruleset in RULESETS.values()
        for name, option in ruleset.options.items()
    }
    closed = {"type": "object", "description": description, "additionalProperties": False}
    return closed | {"properties": dict(sorted(properties.items()))}


def _schema(option: Option) -> Node:
    """A `default` would make some generators send it, or call the member required."""
    said = {"description": f"{option.description} Defaults to {json.dumps(option.default)}."}
    if not isinstance(option, Number):
        return {"type": "boolean", **said}
    schema = {"type": "integer", "minimum": option.minimum, "maximum": option.maximum, **said}
    return nullable(schema) if option.if_null else schema
