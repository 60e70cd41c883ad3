"""The Flask application."""

from typing import Final

from flask import Flask
from flask_cors import CORS
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.middleware.proxy_fix import ProxyFix

from rummy_service.http import guards, observing, problems
from rummy_service.http.routes import (
    disputes,
    following,
    games,
    health,
    hints,
    lists,
    metrics,
    players,
    records,
    replays,
    rulesets,
    web,
)
from rummy_service.settings import Settings
from rummy_service.wiring import Parts

_ROUTES: Final = (
    disputes,
    following,
    games,
    health,
    hints,
    metrics,
    players,
    records,
    replays,
    rulesets,
    lists,
    web,
)

# With no validator and no redirect, the page names no other host.
_DOCS: Final = {
    "app_name": "Rummy API",
    "layout": "BaseLayout",
    "validatorUrl": None,
    "oauth2RedirectUrl": None,
}


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["rummy"] = Parts(settings)
    # A redirect to the tidy path would answer in HTML, and turn some clients' POST into a GET.
    app.url_map.merge_slashes = False
    app.url_map.strict_slashes = False
    for module in _ROUTES:
        app.register_blueprint(module.routes)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", _DOCS))
    problems.install(app)
    if settings.rate_limit:
        app.before_request(guards.throttle)
    _allow_other_origins(app, settings.origins)
    wsgi = observing.observed(app.wsgi_app)
    app.wsgi_app = ProxyFix(wsgi, x_for=settings.proxies, x_proto=0) if settings.proxies else wsgi  # type: ignore[method-assign,assignment]
    return app


def _allow_other_origins(app: Flask, origins: list[str]) -> None:
    """Any origin is safe: callers are known by a header that no browser adds by itself."""
    exposed = ["Location", "Retry-After", "X-Request-ID"]
    CORS(
        app,
        origins=origins,
        send_wildcard=True,
        always_send=False,
        expose_headers=exposed,
        max_age=3600,
    )
