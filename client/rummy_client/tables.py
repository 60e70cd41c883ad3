"""Asking the server for tables, and reading what it shows of them."""

import unicodedata
from typing import Any

import msgspec
from msgspec import Struct

from rummy_client.api import Api, shaped
from rummy_client.checks import terms
from rummy_client.errors import BadReply, ClientError, Refused
from rummy_client.player import SAFE_ID, SafeId
from rummy_client.text import all_plain, plain
from rummy_game.lobby import NewGame
from rummy_proof.views.tables import GameView


class Hosted(Struct, frozen=True):
    """A table whose host has no seat at it."""

    game_id: str
    invite: str
    view: GameView
    """The table as it was set."""


class _Created(Struct):
    id: SafeId
    invite: SafeId


def create(api: Api, asked: NewGame, name: str | None, series: str | None) -> tuple[GameView, str]:
    """Create a table, and return it with its invite.

    Its name and series are not in the record, so they are checked here.
    """
    body = {**msgspec.to_builtins(asked), "name": name, "series": series}
    if asked.turn_seconds == "usual":
        del body["turn_seconds"]
    if asked.practice and asked.practice.dealer is None:
        body["practice"] = {"decks": asked.practice.decks}
    given = {k: v for k, v in body.items() if v is not None or k == "turn_seconds"}
    reply = api.post("/v1/games", given)
    view, created = read_view(reply), shaped(reply, _Created)
    if [view.name, view.series] != [each and _as_shown(each) for each in (name, series)]:
        raise BadReply("The new table has another name or series than was asked for.")
    return view, created.invite


def look(api: Api, game_id: str, invite: str | None = None, share: str | None = None) -> GameView:
    view = read_view(api.get(path_of(game_id), invite=invite, share=share))
    if view.id != game_id:
        raise BadReply(f"Asked for game {game_id}, the server showed {view.id}.")
    return view


def free(api: Api, game_id: str, seat: int) -> None:
    try:
        api.call("DELETE", f"{path_of(game_id)}/seats/{seat:d}")
    except Refused as refused:
        # `wrong_phase` means that the seat is already free, as after a retry.
        if refused.code != "wrong_phase":
            raise


def stop(api: Api, game_id: str) -> None:
    try:
        api.call("DELETE", path_of(game_id))
    except Refused as refused:
        if refused.code != "game_not_playing":
            raise


def read_view(reply: Any) -> GameView:
    terms.check_known(reply)
    view = shaped(all_plain(reply), GameView)
    if not SAFE_ID.match(view.id):
        raise BadReply(f"The server gave a game the id {view.id[:80]!r}.")
    return view


def path_of(game_id: str) -> str:
    return f"/v1/games/{checked(game_id)}"


def checked(word: str) -> str:
    if not SAFE_ID.match(word):
        raise ClientError(f"{word[:80]!r} is not an id.")
    return word


def _as_shown(words: str) -> str:
    return plain(" ".join(unicodedata.normalize("NFC", words).split()))
