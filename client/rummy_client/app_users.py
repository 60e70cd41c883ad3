"""An app's users as the server lists them, and the keys that follow from the app's secret."""

import hmac
from typing import Final
from urllib.parse import quote

from msgspec import Struct

from rummy_client.api import Api, shaped
from rummy_client.errors import BadReply, Refused
from rummy_client.player import SafeId

_SHORTEST_SECRET: Final = 32
_PLAYERS: Final = "/v1/apps/me/players"


class User(Struct, frozen=True):
    external_id: str | None
    """None for a user from before release 0.3.0 whom neither the server nor the folder can name."""
    id: SafeId
    """The id of the user's player."""
    name: str | None
    """None if it was erased."""
    suspended: bool = False


def checked_secret(secret: str) -> str:
    if len(secret) < _SHORTEST_SECRET:
        raise ValueError(
            f"An app's secret needs at least {_SHORTEST_SECRET} characters, and this has "
            f"{len(secret)}. Make one with secrets.token_hex(32)."
        )
    return secret


def private_key_for(secret: str, external_id: str) -> str:
    return hmac.digest(secret.encode(), f"rummy-app-key/1:{external_id}".encode(), "sha256").hex()


def path_of(external_id: str) -> str:
    if not isinstance(external_id, str):
        raise TypeError(f"A user's id is a string, and this is {external_id!r}.")
    if not external_id:
        raise ValueError("A user's id cannot be empty.")
    return f"{_PLAYERS}/{quote(external_id, safe='').replace('.', '%2E')}"


def listed(api: Api) -> list[User]:
    return [shaped(each, User) for each in api.items(_PLAYERS)]


def find(api: Api, external_id: str) -> User | None:
    try:
        user = shaped(api.get(path_of(external_id)), User)
    except Refused as refused:
        if refused.code != "not_found":
            raise
        return None
    if user.external_id != external_id:
        raise BadReply("The server answered with another user than was asked for.")
    return user


def erase(api: Api, external_id: str) -> None:
    try:
        api.call("DELETE", path_of(external_id))
    except Refused as refused:
        # A retry gets this if the first try worked and its reply was lost.
        if refused.code != "not_found":
            raise
