"""Holding every reply in the tests to `openapi.yaml`."""

import copy
from functools import cache
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator, validators
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

FILE = Path(__file__).parents[2] / "openapi.yaml"
SPEC = yaml.load(FILE.read_text("utf-8"), yaml.CSafeLoader)
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
}
_ROUTES = Map(
    Rule(
        path.replace("{tile}", "{path:tile}").replace("{", "<").replace("}", ">"),
        methods=[method],
        endpoint=(method, path),
    )
    for method, path in OPERATIONS
).bind("")


def resolve(node, root=SPEC):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return root["components"][kind][name]


def _closed(node):
    """Clients must allow for new fields, but the server may send none that is not described."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "allOf" in node:
        parts = [copy.deepcopy(resolve(part)) for part in node["allOf"]]
        node = {
            "type": "object",
            "required": [name for part in parts for name in part["required"]],
            "properties": {k: v for part in parts for k, v in part["properties"].items()},
        }
    closed = {name: _closed(value) for name, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        closed.setdefault("additionalProperties", False)
    return closed


def _one_of(validator, choices, instance, schema):
    """Follow the discriminator as a generated client does. It is also ten times as quick."""
    mapping = schema.get("discriminator", {}).get("mapping", {})
    if isinstance(instance, dict) and instance.get("type") in mapping:
        chosen = {"$ref": mapping[instance["type"]]}
        assert chosen in choices
        return validator.descend(instance, chosen)
    return Draft202012Validator.VALIDATORS["oneOf"](validator, choices, instance, schema)


_Validator = validators.extend(Draft202012Validator, {"oneOf": _one_of})
_COMPONENTS = {"schemas": _closed(SCHEMAS)}


@cache
def validator(name):
    return _Validator({"$ref": f"#/components/schemas/{name}", "components": _COMPONENTS})


def check_reply(method, path, status, content_type, body):
    try:
        endpoint, _ = _ROUTES.match(path.partition("?")[0], method)
    except HTTPException:
        assert content_type == "application/problem+json"
        return validator("Problem").validate(body)
    responses = OPERATIONS[endpoint]["responses"]
    assert str(status) in responses, f"{endpoint} does not describe {status}: {body}"
    schema = resolve(responses[str(status)])["content"][content_type]["schema"]
    if content_type.endswith(("/json", "+json")):
        validator(schema["$ref"].rpartition("/")[2]).validate(body)
    return None
