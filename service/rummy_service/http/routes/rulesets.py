from flask import Blueprint, Response

from rummy_game.rulesets import RULESETS
from rummy_service.http.messages import page_of, query
from rummy_service.http.schemas.queries import PAGE

routes = Blueprint("rulesets", __name__, url_prefix="/v1/rulesets")


@routes.get("")
def list_rulesets() -> Response:
    items = [
        {
            "id": ruleset.id,
            "name": ruleset.name,
            "revision": ruleset.revision,
            "summary": ruleset.summary,
            "seats": {
                "minimum": ruleset.seats[0],
                "maximum": ruleset.seats[-1],
                "default": ruleset.settle_seats(None),
            },
            "options": ruleset.options,
        }
        for ruleset in RULESETS.values()
    ]
    return page_of(items, **query(PAGE))
