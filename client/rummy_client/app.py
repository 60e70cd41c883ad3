"""An app on one server: a player for each of its users, their tables, and one feed for them all."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from math import inf
from pathlib import Path
from typing import Any, Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from rummy_client import app_users, files, tables
from rummy_client.api import Api, shaped
from rummy_client.app_users import User
from rummy_client.checks import terms
from rummy_client.client import Client
from rummy_client.errors import BadReply, ClientError
from rummy_client.feed import Notice
from rummy_client.host import Host
from rummy_client.player import WithToken, checked_key
from rummy_client.seat import Seat
from rummy_client.server_keys import ServerKeys, listed_keys
from rummy_client.text import plain
from rummy_client.tournaments import TournamentDirectory
from rummy_game.events import Practice, Visibility
from rummy_game.lobby import NewGame
from rummy_proof.chain.endorsements import Endorsement, leading_to
from rummy_proof.views.tables import GameView

_OPEN_SEATS: Final = 200
"""The most seats kept open, since each holds a file open. Reopening a seat is slow: it checks its
game again from the first event."""

_NOT_FOR_A_SEAT: Final = ("tournament_ended", "round_ended", "dispute_opened")


class _Saved(Struct):
    server: str
    server_keys: list[str]


class _Keys:
    """The server's keys as the app itself trusts them. Its players each keep their own."""

    def __init__(self, app: "App") -> None:
        self._app, self._learnt = app, ServerKeys(server_keys=[])
        self._admitted: set[str] = set()

    @property
    def server_keys(self) -> list[str]:
        self._learnt.server_keys = self._app.server_keys
        return self._learnt.trusted()

    def admit(self, key: str) -> None:
        if key not in self._admitted:
            self._learnt.server_keys = self._app.server_keys
            self._learnt.learn(listed_keys(self._app.api))
            self._admitted.add(key)

    def endorsements_of(self, key: str) -> Sequence[Endorsement]:
        return leading_to(key, self._learnt.endorsements)


class App(Host):
    """An app that plays for its own users. Use it from one thread at a time.

    `folder` holds each player's evidence and key. With a `secret`, each key is derived from that
    and is not saved, so a new folder can play on. Neither `token` nor `secret` is saved.
    """

    def __init__(
        self,
        server: str,
        token: str,
        folder: Path | str,
        *,
        secret: str | None = None,
        patience: float = 300,
    ) -> None:
        self._secret = None if secret is None else app_users.checked_secret(secret)
        super().__init__(Api(server, token, patience=patience), Path(folder))
        self._path = self.folder / "app.json"
        self.tournaments = TournamentDirectory(self.api, self.folder, _Keys(self))
        self._clients: dict[str, Client] = {}
        self._listed: dict[str, str | None] = {}
        self._erased: set[str] = set()
        self._seats: dict[tuple[str, str], Seat] = {}
        with files.lock(files.make_folder(self.folder), wait=True):
            if not (saved := files.load(self._path, _Saved)):
                files.save(self._path, saved := _Saved(self.api.server, listed_keys(self.api).keys))
        if saved.server != self.api.server:
            raise ClientError(f"{folder} holds an app of {saved.server}. Use another folder.")
        self.server_keys = saved.server_keys

    def player(self, external_id: str, name: str | None) -> Client:
        """The player for one of your users, created on first use. Others see them as `name`.

        None leaves the name as it is.
        """
        path = app_users.path_of(external_id)
        made = shaped(self.api.call("PUT", path, {"name": name} if name else {}), WithToken)
        if (known := self._user(made.id)) not in (None, external_id):
            raise BadReply(f"The server gave two users the same player, {made.id}.")
        client = self._load(made.id, external_id, made.token)
        if known is None:
            files.save(client.folder / "user.json", external_id)
        return client

    def users(self) -> list[User]:
        """All the app's users. Names are escaped for a terminal."""
        return list(map(self._shown, app_users.listed(self.api)))

    def find_user(self, external_id: str) -> User | None:
        """Unlike `player`, this creates and renames nobody."""
        user = app_users.find(self.api, external_id)
        return user and self._shown(user)

    def erase_user(self, external_id: str) -> None:
        """Erase a user from the server for good, and their id from the folder. Evidence stays."""
        app_users.erase(self.api, external_id)
        self._erased.add(external_id)
        for path in self.folder.glob("players/*/user.json"):
            if files.load(path, str) == external_id:
                path.unlink(missing_ok=True)
        self._listed = {k: None if v == external_id else v for k, v in self._listed.items()}
        self._clients = {k: v for k, v in self._clients.items() if self._user(k)}
        for held in [each for each in self._seats if each[0] not in self._clients]:
            self._seats.pop(held).close()

    def feed(self, timeout: float = inf) -> Generator[Notice, None, None]:
        """The notices of the app and of all its players. `external_id` is that of `user_of`."""
        with closing(super().feed(timeout)) as notices:
            for notice in notices:
                yield replace(notice, external_id=self.user_of(notice))

    def user_of(self, notice: Notice) -> str | None:
        """The external id of the notice's player.

        None if they were erased, or the notice is for the app itself as a host or a director. What
        the folder knows comes before what the server says.
        """
        self._note(notice)
        return self._user(notice.player) or self._listed_user(notice.player)

    def player_of(self, notice: Notice) -> Client | None:
        self._note(notice)
        return self._client(notice.player)

    def seat_of(self, notice: Notice) -> Seat | None:
        """The player's seat in the notice's game, or None if they have none.

        A player who has entered a tournament sits down at its tables here. Call this again for each
        notice, because the app closes the least recently used seats.
        """
        self._note(notice)
        player, game_id = notice.player, notice.game
        if notice.type in _NOT_FOR_A_SEAT:
            return None
        if seat := self._seat(player, game_id):
            return seat
        client = self._client(player)
        if notice.type == "invited":
            entry = client.entry_for(game_id) if client else None
            return self._hold(player, seat) if entry and (seat := entry.seat_at(game_id)) else None
        # The seat may have been taken from another folder.
        return self._seat(player, game_id) if client and client.games.can_play(game_id) else None

    def host(
        self,
        ruleset: str,
        players: Sequence[Client | str | None],
        *,
        bots: Sequence[str] = (),
        options: Mapping[str, int | bool | None] | None = None,
        visibility: Visibility = "private",
        turn_seconds: int | Literal["usual"] | None = "usual",
        practice: Practice | Mapping[str, Any] | None = None,
        hints: bool = False,
        rated: bool = False,
        name: str | None = None,
        series: str | None = None,
    ) -> GameView:
        """Set a table with a seat for each of `players`, then `bots`. A `Client` sits down at once,
        a player's id is invited, and None leaves the seat open. Returns the table as it was set."""
        ids = [each.player_id if isinstance(each, Client) else each for each in players]
        seats = len(players) + len(bots)
        asked = NewGame(
            ruleset,
            seats,
            options or {},
            bots,
            visibility,
            turn_seconds,
            hints=hints,
            rated=rated,
            players=ids,
        )
        view, _, asked = tables.create(self.api, asked, practice, name, series)
        for client in players:
            if isinstance(client, Client):
                agreed = terms.asked_for(asked, view.host, view)
                agreed.role = "app"
                self._hold(client.player_id, client.games.sit_at_new(view, None, agreed))
        return view

    def free(self, game_id: str, seat: int) -> None:
        """Unseat a player or a bot, or end a reservation, while the table is not full."""
        seats = self.look(game_id).seats
        if any(each.bot for each in seats if each.seat == seat):
            for own in filter(None, (self._seat(x.player, game_id) for x in seats if x.player)):
                own.expect_freeing(seat)
        tables.free(self.api, game_id, seat)

    def trust(self, key: str) -> None:
        """Trust a new server key, for all the app's players."""
        with files.lock(self.folder, wait=True):
            saved = files.load(self._path, _Saved) or _Saved(self.api.server, self.server_keys)
            keys = [*saved.server_keys, checked_key(key)]
            saved.server_keys = self.server_keys = list(dict.fromkeys(keys))
            files.save(self._path, saved)
        for client in self._clients.values():
            client.trust(key)

    def close(self) -> None:
        """Close every open seat, which unlocks its folder."""
        while self._seats:
            self._seats.popitem()[1].close()

    def _note(self, notice: Notice) -> None:
        """A notice that names its user saves asking the server for all of them."""
        if notice.external_id and notice.external_id not in self._erased:
            self._listed[notice.player] = notice.external_id

    def _client(self, player: str) -> Client | None:
        if client := self._clients.get(player):
            return client
        if external_id := self._user(player):
            return self._load(player, external_id, None)
        # The folder is new to this player. Without a secret their key is unknown.
        external_id = self._listed_user(player) if self._secret else None
        user = app_users.find(self.api, external_id) if external_id else None
        if external_id and user and user.id == player:
            return self.player(external_id, None)
        return None

    def _seat(self, player: str, game_id: str) -> Seat | None:
        seat = self._seats.get((player, game_id))
        if seat is None or seat.is_closed:
            if not ((client := self._client(player)) and client.games.has_seat(game_id)):
                return None
            seat = client.open(game_id)
        return self._hold(player, seat)

    def _load(self, player: str, external_id: str, token: str | None) -> Client:
        folder = self._folder_of(player)
        if token is None and not (folder / "player.json").exists():
            raise ClientError(f"{folder} has lost its player.json.")
        fresh = Client(
            self.api,
            player,
            folder,
            token=token,
            private_key=self._secret and app_users.private_key_for(self._secret, external_id),
            stores_key=not self._secret,
            server_keys=self.server_keys,
        )
        # Open seats still use the first `Client` made, so keep that one and update its token.
        client = self._clients.setdefault(player, fresh)
        client.api.token, client.tournaments.chains = fresh.api.token, self.tournaments.chains
        return client

    def _hold(self, player: str, seat: Seat) -> Seat:
        self._seats.pop((player, seat.game_id), None)
        self._seats[player, seat.game_id] = seat
        if len(self._seats) > _OPEN_SEATS:
            self._seats.pop(next(iter(self._seats))).close()
        return seat

    def _user(self, player: str) -> str | None:
        return files.load(self._folder_of(player) / "user.json", str)

    def _listed_user(self, player: str) -> str | None:
        """Ask the server who a player is. Without a secret their key would still be unknown."""
        if self._secret and player not in self._listed:
            self._listed |= {x.id: x.external_id for x in app_users.listed(self.api)}
            self._listed.setdefault(player, None)
        return self._listed.get(player)

    def _shown(self, user: User) -> User:
        external_id = user.external_id or self._user(user.id)
        return replace(user, external_id=external_id, name=user.name and plain(user.name))

    def _folder_of(self, player: str) -> Path:
        return self.folder / "players" / files.name_for(player)
