"""`openapi.yaml` against the code. Besides, every reply in every test is held to it."""

from typing import get_args

import pytest
import yaml
from jsonschema import ValidationError
from openapi_spec_validator import validate

import rummy_refusals
from rummy_game.rulesets import RULESETS
from rummy_service.http.openapi.document import document_text
from rummy_service.http.problems import STATUS
from tests.support.contract import FILE, OPERATIONS, SCHEMAS, SPEC, validator


def test_the_committed_document_is_not_stale():
    is_current = FILE.read_text("utf-8") == document_text()
    assert is_current, "openapi.yaml is stale. Run `make openapi`, and commit the result."


def test_a_new_ruleset_is_served_in_it_with_no_other_edit(monkeypatch, client):
    monkeypatch.setitem(RULESETS, "duel", RULESETS["basic"])
    served = yaml.safe_load(client.get("/openapi.yaml").text)
    assert served["components"]["schemas"]["RulesetId"]["enum"][-1] == "duel"


def test_it_is_valid_and_served(client):
    validate(SPEC)
    assert yaml.safe_load(client.get("/openapi.yaml").text) == SPEC


def test_it_describes_exactly_the_routes_that_exist(app):
    served = {
        (
            method,
            rule.rule.replace("<int:", "<")
            .replace("<path:", "<")
            .replace("<", "{")
            .replace(">", "}"),
        )
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.endpoint.startswith(("swagger_ui.", "web."))
    }
    assert served == set(OPERATIONS)


def test_every_code_has_a_status():
    assert set(get_args(rummy_refusals.Code)) <= set(STATUS)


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
