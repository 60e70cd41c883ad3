"""Finding the private games and tournaments of the player whose token was given."""

from collections.abc import Iterator
from typing import Annotated, Final
from urllib.parse import urlencode

from msgspec import Meta, Struct

from rummy_cli.mirror.folder import GAME_ID
from rummy_cli.mirror.log_copy import LogCopy
from rummy_cli.mirror.messages import Unfinished
from rummy_cli.mirror.parts import Parts
from rummy_cli.mirror.subjects import entry_at
from rummy_proof.chain.receipts import Receipt
from rummy_proof.tournament_audit.export import STREAM_PREFIX

_MOST_PAGES: Final = 10_000
_LARGEST_VIEW: Final = 2**26


class _Player(Struct):
    id: Annotated[str, Meta(min_length=1, max_length=64)]


class _Listing(Struct):
    id: Annotated[str, Meta(pattern=GAME_ID)]
    visibility: str


class _Page(Struct):
    items: list[_Listing]
    next: Annotated[str, Meta(max_length=200)] | None


class _View(Struct):
    receipt: Receipt


def sign_in(parts: Parts) -> None:
    parts.shelf.player = parts.server.get("/v1/players/me", with_token=True).read_as(_Player).id


def find_new(parts: Parts, copy: LogCopy, *, afresh: bool) -> None:
    """A game is listed before it is entered, so there is no new one until the log has grown."""
    if parts.shelf.listed_at() == copy.note and not afresh:
        return
    for status in ("finished", "cancelled"):
        for game in _listed(parts, "games", status):
            if game.visibility != "public":
                parts.shelf.add_own(game.id)
        for tournament in _listed(parts, "tournaments", status):
            if tournament.visibility != "public":
                _add_tournament(parts, copy, tournament.id)
    parts.shelf.set_listed_at(copy.note)


def _add_tournament(parts: Parts, copy: LogCopy, tournament: str) -> None:
    """The entry for a later ruling cannot be foreseen, so the server is asked if there is one."""
    if entered := copy.about(subject := STREAM_PREFIX + tournament):
        reply = parts.server.get(
            f"/v1/tournaments/{tournament}", with_token=True, limit=_LARGEST_VIEW
        )
        head = reply.read_as(_View).receipt if reply.status == 200 else None
        if not head or entry_at(subject, head.seq, head.hash) != entered[-1].entry:
            parts.shelf.uncheck(subject)
    parts.shelf.add_own(subject)


def _listed(parts: Parts, kind: str, status: str) -> Iterator[_Listing]:
    query = {"player": "me", "status": status}
    for number in range(_MOST_PAGES):
        parts.show(f"Listing your {status} {kind}: page {number + 1:,}")
        page = parts.server.get(f"/v1/{kind}?{urlencode(query)}", with_token=True).read_as(_Page)
        yield from page.items
        if page.next is None:
            return
        if page.next == query.get("cursor"):
            break
        query["cursor"] = page.next
    raise Unfinished(f"The server's list of your {kind} does not end.")
