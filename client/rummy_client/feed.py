"""The feed: notices that a game needs a player. They prove nothing, and only say where to look."""

import time
from collections.abc import Generator
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from rummy_client import files
from rummy_client.api import LONGEST_WAIT, SHORTEST_POLL, Api, shaped
from rummy_client.errors import ClientError
from rummy_client.player import SafeId, log
from rummy_client.text import all_plain
from rummy_proof.views.notices import Kind


class Notice(Struct, frozen=True):
    """One item of the feed. It may come twice, or be out of date."""

    type: Kind
    player: SafeId
    """For a tournament's director, this may be the app itself."""
    game: SafeId
    """In `tournament_ended` and `round_ended`, this is the tournament's id."""
    seq: int
    deadline: str | None = None
    dispute: SafeId | None = None
    tournament: SafeId | None = None
    round: int | None = None
    external_id: str | None = None
    """In an app's feed, its own id for the player. It is not escaped for a terminal."""


class _Page(Struct):
    items: list[dict[str, Any]]
    next: str


class _Place(Struct):
    """The saved position in the feed. A cursor covers a whole page, so the page's unhandled notices
    are saved with it."""

    after: str | None = None
    unhandled: list[Notice] = []


def follow(api: Api, folder: Path, timeout: float) -> Generator[Notice, None, None]:
    try:
        lock = files.lock(files.make_folder(folder), wait=False)
    except BlockingIOError:
        raise ClientError(f"The feed is being read from {folder.parent} already.") from None
    with lock:
        place = files.load(path := folder / "place.json", _Place) or _Place()
        while place.unhandled or _wait(api, place, path, timeout):
            try:
                while place.unhandled:
                    yield place.unhandled[0]
                    del place.unhandled[0]
            finally:
                _save(path, place)


def _wait(api: Api, place: _Place, path: Path, timeout: float) -> bool:
    stop = time.monotonic() + timeout
    while True:
        began, is_first = time.monotonic(), place.after is None
        # The first call fixes where the feed starts, so it returns at once with its cursor.
        wait = 0 if is_first else round(min(max(stop - began, 0), LONGEST_WAIT), 3)
        page = shaped(api.get("/v1/feed", after=place.after, wait=wait), _Page)
        place.after = page.next
        place.unhandled = [_read(each) for each in page.items if _is_known(each)]
        if page.items or is_first:
            _save(path, place)
        if place.unhandled or time.monotonic() >= stop:
            return bool(place.unhandled)
        time.sleep(max(began + min(wait, SHORTEST_POLL) - time.monotonic(), 0))


def _read(notice: dict[str, Any]) -> Notice:
    return shaped({**all_plain(notice), "external_id": notice.get("external_id")}, Notice)


def _save(path: Path, place: _Place) -> None:
    """External ids are left out, so that erasing a user leaves theirs nowhere in the folder."""
    files.save(path, _Place(place.after, [replace(x, external_id=None) for x in place.unhandled]))


def _is_known(notice: dict[str, Any]) -> bool:
    """A notice of an unknown kind is skipped, so that it does not block those behind it."""
    if not (is_known := notice.get("type") in get_args(Kind)):
        log.warning("A notice was skipped that needs a newer client: %.80a", notice.get("type"))
    return is_known
