"""A player's tokens, one for each device."""

from msgspec import Struct

from rummy_client.api import shaped
from rummy_client.player import Player, SafeId, WithToken
from rummy_client.tables import checked
from rummy_client.text import all_plain


class Listed(Struct, frozen=True):
    id: SafeId
    label: str | None
    created_at: str | None
    current: bool


class _Page(Struct):
    items: list[Listed]


class Tokens:
    def __init__(self, player: Player) -> None:
        self._player, self._api = player, player.api

    def add(self, label: str | None = None) -> WithToken:
        """Add a token. Pass its `token` to `Client` on another device, or its `id` to `revoke`."""
        return shaped(self._api.post("/v1/players/me/tokens", {"label": label}), WithToken)

    def all(self) -> list[Listed]:
        return shaped(all_plain(self._api.get("/v1/players/me/tokens")), _Page).items

    def revoke(self, token_id: str) -> None:
        self._api.call("DELETE", f"/v1/players/me/tokens/{checked(token_id)}")

    def replace(self) -> None:
        """Replace this folder's token. Other clients that have the folder open must be
        recreated."""
        self._player.replace_token()
