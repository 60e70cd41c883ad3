"""The Flask application."""

import secrets
from functools import cache, partial
from typing import Any, Final

from flask import Flask, request
from flask_cors import CORS
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.middleware.proxy_fix import ProxyFix

from rummy_events.ids import RandomBytes
from rummy_service.http import auth, observing, problems
from rummy_service.http.api import ROUTES
from rummy_service.http.openapi.document import document_text
from rummy_service.http.routes import web
from rummy_service.http.routing import API_PREFIX
from rummy_service.settings import Settings
from rummy_service.wiring import Services

# With the validator and the OAuth redirect off, the docs page refers to no other host.
_DOCS: Final = {
    "app_name": "Rummy API",
    "layout": "BaseLayout",
    "validatorUrl": None,
    "oauth2RedirectUrl": None,
}


def create_app(settings: Settings, *, random_bytes: RandomBytes = secrets.token_bytes) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["rummy"] = services = Services(settings, random_bytes=random_bytes)
    app.extensions["openapi"] = cache(document_text)
    # A redirect to the tidy path would answer in HTML, and turn some clients' POST into a GET.
    app.url_map.merge_slashes = False
    app.url_map.strict_slashes = False
    for _, route in ROUTES:
        name = route.function.__name__
        app.add_url_rule(route.path, name, partial(route.serve, services), methods=[route.method])
    app.register_blueprint(web.routes)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", _DOCS))
    problems.install(app, services)
    if settings.rate_limit:
        app.before_request(partial(_throttle, services))
    _allow_other_origins(app, settings.origins)
    wsgi = observing.observed(app.wsgi_app)
    app.wsgi_app = ProxyFix(wsgi, x_for=settings.proxies, x_proto=0) if settings.proxies else wsgi  # type: ignore[method-assign,assignment]
    return app


def _throttle(services: Services) -> None:
    if request.path.startswith(API_PREFIX) and request.method != "OPTIONS":
        services.limiter.count_request(auth.identify(services))


def _allow_other_origins(app: Flask, origins: list[str]) -> None:
    """Set up CORS. Any origin is safe, since no browser adds the token's header by itself."""
    exposed = [
        "Allow",
        "Content-Disposition",
        "Date",
        "Location",
        "Retry-After",
        "WWW-Authenticate",
        "X-Request-ID",
    ]
    CORS(
        app,
        origins=origins,
        send_wildcard=True,
        always_send=False,
        expose_headers=exposed,
        max_age=3600,
    )
    # Skip flask-cors's hook for a request with no Origin. It adds nothing then, and it cost 3% of
    # the CPU time of a move.
    hooks = app.after_request_funcs[None]
    add_headers: Any = hooks.pop()
    hooks.append(lambda reply: add_headers(reply) if "HTTP_ORIGIN" in request.environ else reply)
