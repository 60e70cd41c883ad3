"""Downloading many games."""

from collections.abc import Iterator
from typing import Final

import msgspec
from flask import Response, request
from werkzeug.wsgi import ClosingIterator

from rummy_service.access.caller import Caller
from rummy_service.actions import exports
from rummy_service.actions.exports import Exports, Gap
from rummy_service.http.auth import ANYONE
from rummy_service.http.messages import Reply, cut_short
from rummy_service.http.problems import Problem
from rummy_service.http.routing import Answer, Query, Route
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services

NDJSON: Final = "application/x-ndjson"
# Client generators do not know NDJSON. Without this second type they would leave the reply out.
TEXT: Final = "text/plain"


@Route(
    "GET /v1/exports",
    ANYONE,
    Answer("One `Export` a line.", media_type=NDJSON, also_as=TEXT),
    query=queries.ExportsQuery(),
    problems=[403],
)
def stream_exports(services: Services, caller: Caller, query: Query) -> Response:
    """Export many games

    The finished and cancelled games that `GET /v1/games` would list, in the order of the public
    log. So `after` misses no game. Each line is one game's export. If a game cannot be exported,
    its line is a `Problem` with the game's id in `game`. If the store fails, the last line is a
    `Problem`. A reply with any such line ends with a broken connection, so a download that ends
    cleanly is complete.
    """
    return download(exports.stream_exports(services, caller, **query), "rummy-games.ndjson")


def download(found: Exports, filename: str) -> Response:
    kind = request.accept_mimetypes.best_match([NDJSON, TEXT], NDJSON)
    response = Reply(ClosingIterator(_lines(found), found.close), 200, kind)
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    response.headers["X-Accel-Buffering"] = "no"
    return response


def _lines(found: Exports) -> Iterator[bytes]:
    is_whole, is_in_a_line = True, False
    for each in found:
        if isinstance(each, Gap):
            problem = msgspec.structs.asdict(Problem.of(each.code, each.detail))
            line_end = b"\n" if is_in_a_line else b""
            yield line_end + msgspec.json.encode({**problem, "game": each.game}) + b"\n"
            is_whole = is_in_a_line = False
        else:
            is_in_a_line = each != b"\n"
            yield each
    if not is_whole:
        raise cut_short()
