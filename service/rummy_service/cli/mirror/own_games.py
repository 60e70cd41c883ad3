"""Finding the private games of the player whose token was given."""

from collections.abc import Iterator
from typing import Annotated, Final
from urllib.parse import urlencode

from msgspec import Meta, Struct

from rummy_service.cli.mirror.folder import GAME_ID
from rummy_service.cli.mirror.log_copy import LogCopy
from rummy_service.cli.mirror.messages import Unfinished
from rummy_service.cli.mirror.parts import Parts

_MOST_PAGES: Final = 10_000


class _Player(Struct):
    id: Annotated[str, Meta(min_length=1, max_length=64)]


class _Listing(Struct):
    id: Annotated[str, Meta(pattern=GAME_ID)]
    visibility: str


class _Page(Struct):
    items: list[_Listing]
    next: Annotated[str, Meta(max_length=200)] | None


def sign_in(parts: Parts) -> None:
    parts.shelf.player = parts.server.get("/v1/players/me", with_token=True).read_as(_Player).id


def find_new(parts: Parts, copy: LogCopy, *, afresh: bool) -> None:
    """A game is listed before it is entered, so there is no new one until the log has grown."""
    if parts.shelf.listed_at() == copy.note and not afresh:
        return
    for status in ("finished", "cancelled"):
        for game in _listed(parts, status):
            if game.visibility != "public":
                parts.shelf.add_own(game.id)
    parts.shelf.set_listed_at(copy.note)


def _listed(parts: Parts, status: str) -> Iterator[_Listing]:
    query = {"player": "me", "status": status}
    for number in range(_MOST_PAGES):
        parts.show(f"Listing your {status} games: page {number + 1:,}")
        page = parts.server.get(f"/v1/games?{urlencode(query)}", with_token=True).read_as(_Page)
        yield from page.items
        if page.next is None:
            return
        if page.next == query.get("cursor"):
            break
        query["cursor"] = page.next
    raise Unfinished("The server's list of your games does not end.")
