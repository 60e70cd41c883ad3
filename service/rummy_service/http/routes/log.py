"""The public log."""

from typing import Final

from flask import Response

from rummy_service.access.caller import Caller
from rummy_service.actions import log
from rummy_service.http.auth import NO_TOKEN
from rummy_service.http.messages import Reply
from rummy_service.http.routing import Answer, Parameter, Route
from rummy_service.wiring import Services

_BYTES: Final = "application/octet-stream"
# The standard advises keeping tiles for long. But here a path outlives the log's id, and under a
# new id it can hold other bytes.
_BRIEFLY: Final = "public, max-age=60"


@Route("GET /v1/log/checkpoint", NO_TOKEN, Answer("A signed note.", media_type="text/plain"))
def get_checkpoint(services: Services, caller: Caller) -> Response:
    """Read the public log's size and root

    The log has an entry for each game that has ended and each ruling. It is served as
    c2sp.org/tlog-tiles says, and signed with the current key of `/v1/keys`.
    """
    return Reply(log.read_checkpoint(services).encode(), 200, "text/plain; charset=utf-8")


@Route(
    "GET /v1/log/tile/<level>/<path:tile>",
    NO_TOKEN,
    Answer("Up to 256 hashes, or entries that each follow their length.", media_type=_BYTES),
    parameters=[
        Parameter("level", "path", "A number for hashes, or `entries`."),
        Parameter("tile", "path", "As in `x001/234`, followed by `.p/56` for a partial tile."),
    ],
)
def get_tile(services: Services, caller: Caller, level: str, tile: str) -> Response:
    """Read a tile of the public log"""
    response = Reply(log.read_tile(services, f"tile/{level}/{tile}"), 200, _BYTES)
    response.headers["Cache-Control"] = _BRIEFLY
    return response
