"""The body of a request for a replay, which may hold a whole export."""

from typing import Final

import gevent
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException

from rummy_events.cases.replays import pack
from rummy_events.chain.export import MAX_UPLOAD_BYTES, Unreadable, read_export
from rummy_game.refusals import invalid
from rummy_service.actions.replays import NewReplay
from rummy_service.http.messages import body_bytes, parse
from rummy_service.http.schemas.bodies import ReplayRequest

_REQUEST: Final = ReplayRequest()


def receive() -> bytes:
    return body_bytes(MAX_UPLOAD_BYTES)


def read(text: bytes) -> NewReplay:
    """A long upload takes seconds. In a thread, it lets other requests through meanwhile."""
    asked: NewReplay | Exception = gevent.get_hub().threadpool.apply(_read_or_refuse, (text,))
    if isinstance(asked, Exception):
        raise asked
    return asked


def _read_or_refuse(text: bytes) -> NewReplay | Exception:
    """A refusal is returned, because gevent would log one that is raised in its thread."""
    try:
        asked = _REQUEST.load(parse(text))
        if "game" in asked:
            return NewReplay(asked["game"], asked.get("review"))
        export = read_export(asked["export"])
    except Unreadable as error:
        return invalid("export", f"Cannot be read: {error}.")
    except (HTTPException, ValidationError) as error:
        return error
    seats = getattr(export.records[0].event, "seats", None) if export.records else None
    return NewReplay(export.game, asked.get("review"), pack(asked["export"]), seats)
