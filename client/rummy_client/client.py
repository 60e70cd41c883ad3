"""A player on one server, with a folder that holds their secrets and their evidence."""

from collections.abc import Mapping, Sequence
from math import inf
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, Unpack, overload

import msgspec

from rummy_client import files, matches, recovery, tables
from rummy_client.api import Api
from rummy_client.checks import terms
from rummy_client.entry import PARTNERS_FILE, Entry
from rummy_client.errors import BadReply, ClientError
from rummy_client.games import Games
from rummy_client.host import Host
from rummy_client.player import Player, player_in
from rummy_client.seat import Seat
from rummy_client.tokens import Tokens, give_back
from rummy_client.tournaments import TournamentDirectory
from rummy_game.events import Practice, Visibility
from rummy_game.lobby import MATCH_HOST, NewGame
from rummy_proof.views.tables import GameView
from rummy_proof.views.tournaments import TournamentView
from rummy_tournament.ids import tournament_of


class _Settings(TypedDict, total=False):
    seats: int | None
    bots: Sequence[str]
    options: Mapping[str, int | bool | None] | None
    visibility: Visibility
    turn_seconds: int | Literal["usual"] | None
    practice: Practice | Mapping[str, Any] | None
    hints: bool
    rated: bool
    name: str | None
    series: str | None


class Client(Host):
    """One player. A new `folder` signs up as `name`, and is the same player from then on.

    With a `token`, the client is that token's player and does not sign up. With a `private_key`, as
    from `tokens.link`, it signs new seats with that key. The key is saved in the folder unless
    `stores_key` is false. `server_keys`, if given, are trusted in place of the keys that the server
    lists at first use.

    A call is retried for `patience` seconds. If `server` is an `Api`, the client uses its patience
    and shares its connections. Threads and processes may share a folder.
    """

    def __init__(
        self,
        server: str | Api,
        name: str,
        folder: Path | str | None = None,
        *,
        patience: float = 300,
        token: str | None = None,
        private_key: str | None = None,
        earlier_keys: Sequence[str] = (),
        stores_key: bool = True,
        server_keys: Sequence[str] = (),
    ) -> None:
        api = Api(server, patience=patience) if isinstance(server, str) else server
        super().__init__(
            api.with_token(token), Path(folder or files.usual_folder(name, api.server))
        )
        self._player = Player(
            self.api, name, self.folder, server_keys, private_key, stores_key=stores_key
        )
        if earlier_keys:
            self._player.add_earlier_keys(earlier_keys)
        self.games, self.tokens = Games(self._player, self.folder / "games"), Tokens(self._player)
        self.tournaments = TournamentDirectory(self.api, self.folder, self._player)
        self.player_id: str = self._player.id

    @classmethod
    def recover(
        cls,
        server: str,
        code: str,
        folder: Path | str,
        *,
        label: str | None = None,
        patience: float = 300,
        server_keys: Sequence[str] = (),
    ) -> Self:
        """Bring a player and their key into `folder`, by the code that `recovery_code` gave.

        The folder may be new, or this player's own. `resume` then gives their games in play.
        """
        api = Api(server, patience=patience)
        resident = player_in(Path(folder), api.server)
        found = recovery.redeem(api, code, label)
        if resident not in (None, found.player):
            give_back(api.with_token(found.token))
            raise ClientError(f"{folder} holds another player. Recover into a new folder.")
        token, key = found.token, found.private_key
        return cls(api, found.player, folder, token=token, private_key=key, server_keys=server_keys)

    def recovery_code(self) -> str:
        """Make a code that brings back the player and their key. It replaces any earlier code.

        It is stored nowhere, so show it to the player now. Whoever has it can be this player.
        The old code may be replaced even if this call fails, so repeat it until you have a code.
        """
        return recovery.replace_code(self.api, self._player.private_key)

    def sign_out_others(self) -> str:
        """Sign out every other device, and take a new key for later games.

        The old recovery code stops working, since a thief may have set it. Returns a new one,
        which carries only the new key. So finish the games in play from a folder that has the old
        key, or link a device to that folder.
        """
        self._player.replace_token(signs_out_others=True)
        return self.recovery_code()

    def erase(self) -> None:
        """Erase the player from the server, for good. The folder keeps its evidence.

        If the reply is lost this raises `SignedOut`, since the token is gone by then.
        """
        self.api.call("DELETE", "/v1/players/me")

    @property
    def public_key(self) -> str:
        """The key with which the player takes new seats."""
        return self._player.public_key

    @property
    def server_keys(self) -> list[str]:
        """The trusted server keys: those pinned at first use or added by `trust`, and those that
        they have endorsed. A key that the server has withdrawn is left out."""
        return list(self._player.server_keys)

    def trust(self, key: str) -> None:
        """Trust a new key of the server's, so that receipts signed with it count."""
        self._player.trust(key)

    @overload
    def create(self, ruleset: str, **settings: Unpack[_Settings]) -> Seat: ...

    @overload
    def create(
        self,
        ruleset: str,
        *,
        players: Sequence[str | None] = (),
        sit: Literal[False],
        **settings: Unpack[_Settings],
    ) -> tables.Hosted: ...

    @overload
    def create(
        self,
        ruleset: str,
        *,
        players: Sequence[str | None] = (),
        sit: bool = True,
        **settings: Unpack[_Settings],
    ) -> Seat | tables.Hosted: ...

    def create(
        self,
        ruleset: str,
        *,
        seats: int | None = None,
        bots: Sequence[str] = (),
        options: Mapping[str, int | bool | None] | None = None,
        visibility: Visibility = "private",
        turn_seconds: int | Literal["usual"] | None = "usual",
        practice: Practice | Mapping[str, Any] | None = None,
        hints: bool = False,
        rated: bool = False,
        players: Sequence[str | None] = (),
        name: str | None = None,
        series: str | None = None,
        sit: bool = True,
    ) -> Seat | tables.Hosted:
        """Set a table, and sit at it. `players` reserves seats by player id, from seat 0.

        If `players` and `bots` leave the host no seat, or `sit` is false, it only sets the table.
        """
        asked = NewGame(
            ruleset,
            seats,
            options or {},
            bots,
            visibility,
            turn_seconds,
            hints=hints,
            rated=rated,
            players=players,
        )
        view, invite, asked = tables.create(self.api, asked, practice, name, series)
        agreed = terms.asked_for(asked, self.player_id, view)
        guests = set(players) - {None, self.player_id}
        if not sit or len(guests) == agreed.bots.count(None):
            return tables.Hosted(view.id, invite, view)
        return self.games.sit_at_new(view, invite, agreed)

    def join(
        self,
        table: GameView | str,
        invite: str | None = None,
        *,
        seat: int | None = None,
        practice: bool = False,
    ) -> Seat:
        """Sit at a table: either a view from `look`, or an id, which accepts its present terms.

        If the player already has a seat there, that seat is returned. `seat` picks a seat number,
        and so a partner. A practice table is refused unless `practice` is true.
        """
        game_id = tables.checked(table if isinstance(table, str) else table.id)
        if self.games.has_seat(game_id):
            return self.open(game_id)
        if (entry := self.entry_for(game_id)) and (own := entry.seat_at(game_id)):
            return own
        view = self.look(game_id, invite) if isinstance(table, str) else table
        return self.games.join(view, invite, seat, may_be_practice=practice)

    def enter(
        self,
        tournament: TournamentView | str,
        invite: str | None = None,
        *,
        partners: Sequence[str] = (),
    ) -> Entry:
        """Enter a tournament by its id or link, or on the terms of a view that `look` gave.

        It is no error to have entered already. `partners` are the ids of the side's other players.
        """
        if isinstance(partners, str):
            raise TypeError("`partners` is a list of player ids.")
        name = tournament if isinstance(tournament, str) else tournament.id
        history = self.tournaments.history(name, invite)
        if not isinstance(tournament, str):
            history.read(msgspec.to_builtins(tournament))
        entry = Entry(history, self.player_id, self.games)
        entry.enter(partners)
        return entry

    def entry_for(self, game_id: str) -> Entry | None:
        """The entry in the game's tournament, if `enter` was called for it from this folder."""
        if tournament := tournament_of(game_id):
            history = self.tournaments.history(tournament)
            if (history.folder / PARTNERS_FILE).exists():
                return Entry(history, self.player_id, self.games)
        return None

    def match(self, ruleset: str, *, seats: int | None = None, timeout: float = inf) -> Seat:
        """Join a quick match, which is rated, and return the seat once the game has started.

        If `timeout` passes first, the seat is at a table that is still waiting. Raises
        `TablesCancelled` once three tables have been cancelled after the player's reveal.
        """
        return matches.find(self._player, self.games, ruleset, seats, timeout)

    def rematch(self, game_id: str) -> Seat:
        """Sit at the rematch of one of the player's games, on that game's terms."""
        with self.open(game_id) as seat:
            old = seat.result().table
        view = tables.read_view(self.api.post(f"{tables.path_of(game_id)}/rematch"))
        if view.id == game_id:
            raise BadReply("The server offered a game as its own rematch.")
        agreed = terms.of_a_rematch(old, view)
        # Expect no added bots only in a quick match, or as a host who is new to this table.
        # Otherwise the host may have added bots that this client does not know of.
        is_host = old.setup.host == self.player_id and not self.games.kept(view.id)
        if not (is_host or old.setup.host == MATCH_HOST):
            agreed.role = "guest"
        return self.games.sit_or_open(view, agreed)

    def resume(self) -> list[Seat]:
        """Open the folder's unfinished games, and the player's games in play from other devices.

        Those that are open from this folder already are left out.
        """
        return self.games.resume()

    def open(self, game_id: str) -> Seat:
        """Open any game of the player's, even one that is over or has failed a check.

        If another device sat down, this one needs its key, and checks the game from the start.
        """
        return self.games.open(game_id)
