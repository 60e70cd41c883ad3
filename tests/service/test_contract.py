"""`openapi.yaml` against the code. Besides, every reply in every test is held to it."""

from typing import get_args

import pytest
import yaml
from jsonschema import ValidationError
from openapi_spec_validator import validate

from rummy_bots import LEVELS
from rummy_game import events, refusals, table
from rummy_game.rulesets import RULESETS
from rummy_service.http.problems import STATUS
from rummy_service.http.schemas import bodies
from rummy_service.http.schemas.commands import COMMAND
from tests.support.contract import OPERATIONS, SCHEMAS, SPEC, resolve, validator


def variants(name):
    mapping = SCHEMAS[name]["discriminator"]["mapping"]
    return {kind: resolve({"$ref": target}) for kind, target in mapping.items()}


def assert_same_fields(described, schema, besides=frozenset()):
    required = {name for name, field in schema.fields.items() if field.required}
    assert set(described["properties"]) - besides == set(schema.fields)
    assert set(described.get("required", ())) - besides == required


def test_it_is_valid_and_served(client):
    validate(SPEC)
    assert yaml.safe_load(client.get("/openapi.yaml").text) == SPEC


def test_it_describes_exactly_the_routes_that_exist(app):
    served = {
        (method, rule.rule.replace("<int:", "<").replace("<", "{").replace(">", "}"))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.endpoint.startswith(("swagger_ui.", "web."))
    }
    assert served == set(OPERATIONS)


@pytest.mark.parametrize(
    ("name", "schema"),
    [
        ("PlayerName", bodies.PLAYER_NAME),
        ("GameRequest", bodies.GAME_REQUEST),
        ("SeatRequest", bodies.SEAT_REQUEST),
        ("ReplayRequest", bodies.REPLAY_REQUEST),
        ("DisputeRequest", bodies.DISPUTE_REQUEST),
        ("RulingRequest", bodies.RULING_REQUEST),
        ("Practice", bodies.PracticeDecks()),
    ],
)
def test_bodies_have_the_fields_that_are_loaded(name, schema):
    assert_same_fields(SCHEMAS[name], schema)


def test_commands_have_the_fields_that_are_loaded():
    assert set(variants("Command")) == set(COMMAND.schemas)
    for kind, described in variants("Command").items():
        assert_same_fields(described, COMMAND.schemas[kind], {"type", "expected_seq"})


def test_events_have_the_fields_that_are_stored():
    assert set(variants("Event")) == set(events.EVENT_TYPES)
    for kind, described in variants("Event").items():
        data = described["allOf"][1]["properties"]["data"]
        assert set(data["properties"]) == set(events.EVENT_TYPES[kind].__struct_fields__)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("RulesetId", RULESETS),
        ("BotLevel", LEVELS),
        ("Status", get_args(table.Status)),
        ("Phase", get_args(events.Phase)),
        ("Ending", get_args(events.Ending)),
        ("By", get_args(events.By)),
    ],
)
def test_enumerations_match(name, values):
    assert set(SCHEMAS[name]["enum"]) == set(values)


def test_every_code_is_described_and_has_a_status():
    assert set(get_args(refusals.Code)) <= set(STATUS)
    assert set(SCHEMAS["Problem"]["properties"]["code"]["enum"]) == set(STATUS)


def test_examples_fit_their_schemas():
    examples = [(name, each) for name in SCHEMAS for each in SCHEMAS[name].get("examples", ())]
    assert len(examples) > 5
    for name, example in examples:
        validator(name).validate(example)


def test_an_undescribed_field_in_a_reply_is_noticed(ada):
    view = ada.view(ada.create())
    view["seats"][0]["mood"] = "lucky"
    with pytest.raises(ValidationError, match="mood"):
        validator("View").validate(view)
