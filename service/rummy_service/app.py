"""The Flask application."""

import os

from flask import Flask, Response

from rummy_service import problems
from rummy_service.routes import disputes, games, health, players, records, replays, rulesets
from rummy_service.settings import Settings
from rummy_service.wiring import Parts


def create_app(settings: Settings | None = None) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["rummy"] = Parts(settings or Settings.read(os.environ))
    # A redirect to the tidy path would answer in HTML, and turn some clients' POST into a GET.
    app.url_map.merge_slashes = False
    app.url_map.strict_slashes = False
    for module in (disputes, games, health, players, records, replays, rulesets):
        app.register_blueprint(module.routes)
    problems.install(app)
    app.after_request(_guard)
    return app


def _guard(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
