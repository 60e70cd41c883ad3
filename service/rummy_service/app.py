"""The Flask application."""

import os
from typing import Final

from flask import Flask, Response
from flask_cors import CORS
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.middleware.proxy_fix import ProxyFix

from rummy_service import guards, problems
from rummy_service.routes import (
    disputes,
    follow,
    games,
    health,
    players,
    records,
    replays,
    rulesets,
    tables,
)
from rummy_service.settings import Settings
from rummy_service.wiring import Parts

# With no validator and no redirect, the page names no other host.
_DOCS: Final = {
    "app_name": "Rummy API",
    "layout": "BaseLayout",
    "validatorUrl": None,
    "oauth2RedirectUrl": None,
}


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.read(os.environ)
    app = Flask(__name__, static_folder=None)
    app.extensions["rummy"] = Parts(settings)
    # A redirect to the tidy path would answer in HTML, and turn some clients' POST into a GET.
    app.url_map.merge_slashes = False
    app.url_map.strict_slashes = False
    for module in (disputes, follow, games, health, players, records, replays, rulesets, tables):
        app.register_blueprint(module.routes)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", _DOCS))
    problems.install(app)
    app.before_request(guards.throttle)
    app.after_request(_safe_headers)
    # Any origin is safe: callers are known by a header that no browser adds by itself.
    CORS(
        app,
        origins=settings.origins,
        send_wildcard=True,
        always_send=False,
        expose_headers=["Location", "Retry-After"],
        max_age=3600,
    )
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def _safe_headers(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
