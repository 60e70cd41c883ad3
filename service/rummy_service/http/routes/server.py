from importlib.resources import files

from flask import Blueprint, Response

from rummy_service.http.messages import reply
from rummy_service.http.problems import problem
from rummy_service.wiring import parts

routes = Blueprint("health", __name__)


@routes.get("/healthz")
def alive() -> Response:
    return reply({"status": "ok"})


@routes.get("/readyz")
def ready() -> Response:
    parts().check_store()
    if not parts().queues.has_worker():
        return problem("store_unavailable", "No worker is running, so bots and clocks would wait.")
    return reply({"status": "ok"})


@routes.get("/openapi.yaml")
def contract() -> Response:
    text = files("rummy_service").joinpath("openapi.yaml").read_bytes()
    return Response(text, mimetype="text/yaml")
