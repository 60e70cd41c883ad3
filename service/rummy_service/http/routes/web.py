"""Serves the web client's files. The client uses only these files and the public API."""

from pathlib import Path
from typing import Final

from flask import Blueprint, Response, send_from_directory

routes = Blueprint("web", __name__, static_folder="../../web", static_url_path="/web")

# A wheel holds the JavaScript client inside this package. A checkout has it beside the Python one.
_PACKAGE: Final = Path(__file__).parents[2]
_PACKED: Final = _PACKAGE / "web" / "client"
_CLIENT: Final = _PACKED if _PACKED.is_dir() else _PACKAGE.parents[1] / "client" / "js"

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@routes.get("/")
def page() -> Response:
    return routes.send_static_file("index.html")


@routes.get("/client/<path:name>")
def client_file(name: str) -> Response:
    return send_from_directory(_CLIENT, name)


@routes.after_request
def guard(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
