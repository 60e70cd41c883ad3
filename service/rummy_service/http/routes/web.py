"""The web client's files. It uses nothing of the server but these and the public API."""

from typing import Final

from flask import Blueprint, Response

routes = Blueprint("web", __name__, static_folder="../../web", static_url_path="/web")

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@routes.get("/")
def page() -> Response:
    return routes.send_static_file("index.html")


@routes.after_request
def guard(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
