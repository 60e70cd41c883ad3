"""A player's tokens, one for each device."""

from contextlib import suppress

from msgspec import Struct

from rummy_client.api import Api, shaped
from rummy_client.errors import ClientError
from rummy_client.player import Player, SafeId, WithToken
from rummy_client.tables import checked
from rummy_client.text import all_plain


class Listed(Struct, frozen=True):
    id: SafeId
    label: str | None
    created_at: str | None
    current: bool


class Link(Struct, frozen=True):
    """What another device needs to be this player. Pass all but `id` to `Client`."""

    id: str
    """The token's id, for `revoke`."""
    token: str
    private_key: str
    earlier_keys: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"Link(id={self.id!r})"


class _Page(Struct):
    items: list[Listed]


def give_back(api: Api) -> None:
    """Revoke the token that `api` calls with, if the server allows it."""
    with suppress(ClientError):
        for each in shaped(api.get("/v1/players/me/tokens"), _Page).items:
            if each.current:
                api.call("DELETE", f"/v1/players/me/tokens/{each.id}")


class Tokens:
    def __init__(self, player: Player) -> None:
        self._player, self._api = player, player.api

    def add(self, label: str | None = None) -> WithToken:
        """Add a token. Pass its `token` to `Client` on another device, or its `id` to `revoke`.

        That device makes a key of its own, so it cannot play the player's other seats.
        """
        return shaped(self._api.post("/v1/players/me/tokens", {"label": label}), WithToken)

    def link(self, label: str | None = None) -> Link:
        """Add a token, and give it with the player's key, so that it serves for all their games."""
        private_key, made = self._player.private_key, self.add(label)
        return Link(made.id, made.token, private_key, self._player.earlier_keys)

    def rename(self, token_id: str, label: str) -> None:
        self._api.call("PATCH", f"/v1/players/me/tokens/{checked(token_id)}", {"label": label})

    def all(self) -> list[Listed]:
        return shaped(all_plain(self._api.get("/v1/players/me/tokens")), _Page).items

    def revoke(self, token_id: str) -> None:
        self._api.call("DELETE", f"/v1/players/me/tokens/{checked(token_id)}")

    def replace(self) -> None:
        """Replace this folder's token. Other clients that have the folder open must be
        recreated."""
        self._player.replace_token()
