"""What both a player and an app can do without a seat."""

from collections.abc import Generator
from math import inf
from pathlib import Path

from msgspec import Struct

from rummy_client import feed, tables
from rummy_client.api import Api, shaped
from rummy_client.feed import Notice
from rummy_client.player import SafeId
from rummy_proof.views.tables import GameView


class _NewShare(Struct):
    share: SafeId


class Host:
    def __init__(self, api: Api, folder: Path) -> None:
        self.api, self.folder = api, folder.absolute()

    def feed(self, timeout: float = inf) -> Generator[Notice, None, None]:
        """Yield notices, until none has come for `timeout` seconds.

        A notice counts as handled when the next is asked for. Until then it is repeated each time
        the feed is started.
        """
        return feed.follow(self.api, self.folder / "feed", timeout)

    def look(
        self, game_id: str, invite: str | None = None, *, share: str | None = None
    ) -> GameView:
        """A table as the server shows it, for a player to consider before `join`."""
        return tables.look(self.api, game_id, invite, share)

    def stop(self, game_id: str) -> None:
        """As host, cancel a table or stop a game in play. One that is over is left as it is."""
        tables.stop(self.api, game_id)

    def share(self, game_id: str) -> str:
        """Create a secret with which anybody can watch, replay and export the game."""
        return shaped(self.api.post(f"{tables.path_of(game_id)}/shares"), _NewShare).share

    def revoke_share(self, game_id: str, share: str) -> None:
        self.api.call("DELETE", f"{tables.path_of(game_id)}/shares/{tables.checked(share)}")
