"""Asking the server for tables, and reading what it shows of them."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rummy_client.api import Api, shaped
from rummy_client.checks import terms
from rummy_client.errors import BadReply, ClientError, Refused
from rummy_client.player import SAFE_ID, SafeId
from rummy_client.practice import PastHand, read_practice
from rummy_client.text import all_plain, plain
from rummy_game.events import PlayedAs, Practice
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


class _Setup(Struct):
    played_as: PlayedAs | None = None


class _FirstEvent(Struct):
    data: _Setup


class _FirstPage(Struct):
    items: Annotated[list[_FirstEvent], Meta(min_length=1)]


def create(
    api: Api,
    asked: NewGame,
    practice: Practice | Mapping[str, Any] | None,
    name: str | None,
    series: str | None,
) -> tuple[GameView, str, NewGame]:
    """Create a table. Returns it, its invite, and `asked` with all that `practice` adds.

    Its name and series are not in the record, so they are checked here.
    """
    deal = read_practice(practice)
    if isinstance(deal, Practice):
        asked = replace(asked, practice=deal)
    body = {**msgspec.to_builtins(asked), "name": name, "series": series}
    if asked.turn_seconds == "usual":
        del body["turn_seconds"]
    if asked.practice and asked.practice.dealer is None:
        body["practice"] = {"decks": asked.practice.decks}
    if isinstance(deal, PastHand):
        body["practice"] = {"from": deal}
    given = {k: v for k, v in body.items() if v is not None or k == "turn_seconds"}
    reply = api.post("/v1/games", given)
    view, created = read_view(reply), shaped(reply, _Created)
    if [view.name, view.series] != [each and _as_shown(each) for each in (name, series)]:
        raise BadReply("The new table has another name or series than was asked for.")
    if isinstance(deal, PastHand):
        asked = _on_the_past_hand(api, asked, view)
    return view, created.invite, asked


def _on_the_past_hand(api: Api, asked: NewGame, view: GameView) -> NewGame:
    """Take the server's word for the old hand. That is safe: a stacked deck is never proved."""
    if not view.practice:
        raise BadReply("The new table does not have the deck of a past hand.")
    # No view shows `played_as`.
    first = shaped(api.get(f"{path_of(view.id)}/events", limit=1), _FirstPage).items[0]
    return replace(
        asked,
        seats=asked.seats or len(view.seats),
        options={**view.options, **asked.options},
        practice=view.practice,
        played_as=first.data.played_as,
    )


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
