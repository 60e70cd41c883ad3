"""A player on one server, with a folder that holds their secrets and their evidence."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO, Literal
from urllib.parse import quote, urlsplit

import msgspec
from msgspec import Struct

from rummy_client import files
from rummy_client.api import Api, shaped
from rummy_client.checks import terms
from rummy_client.checks.kept import Kept
from rummy_client.errors import BadReply, ClientError, GameInUse
from rummy_client.history import Vouched
from rummy_client.player import WORD, Player, Word
from rummy_client.seat import Seat
from rummy_client.text import all_plain
from rummy_client.witness import SEAT_FILE, Witness
from rummy_events.views.tables import GameView
from rummy_game.events import Visibility
from rummy_game.lobby import NewGame


class _Created(Struct):
    id: Word
    invite: Word


class Client:
    """Signs up as `name` when `folder` is new, and is the same player ever after.

    A call is retried for `patience` seconds. Threads and processes may share a folder.
    """

    def __init__(
        self, server: str, name: str, folder: Path | str | None = None, *, patience: float = 300
    ) -> None:
        self.api = Api(server, patience=patience)
        usual = Path("rummy-players", quote(f"{name}@{urlsplit(server).netloc}", safe="@:"))
        self.folder = Path(folder or usual).absolute()
        self._player = Player(self.api, name, self.folder)
        self.player_id: str = self._player.id
        self.public_key: str = self._player.pen.public_key

    @property
    def server_keys(self) -> list[str]:
        """Those that the server listed at first use, and those trusted since."""
        return list(self._player.server_keys)

    def trust(self, key: str) -> None:
        """Count receipts under a key that the server has changed to."""
        self._player.trust(key)

    def create(
        self,
        ruleset: str,
        *,
        seats: int | None = None,
        bots: Sequence[str] = (),
        options: Mapping[str, int | bool] | None = None,
        visibility: Visibility = "private",
        turn_seconds: int | Literal["usual"] | None = "usual",
        hints: bool = False,
    ) -> Seat:
        """Set a table, and sit at it."""
        asked = NewGame(ruleset, seats, options or {}, bots, visibility, turn_seconds, hints=hints)
        body = msgspec.to_builtins(asked)
        for name, unsaid in (("seats", None), ("turn_seconds", "usual"), ("practice", None)):
            if body[name] == unsaid:
                del body[name]
        reply = self.api.post("/v1/games", body)
        view, created = _read_view(reply), shaped(reply, _Created)
        agreed = terms.asked_for(asked, self.player_id, view)
        if (self._folder_of(created.id) / SEAT_FILE).exists():
            raise BadReply(f"The server gave a new game the id of an earlier one, {created.id}.")
        return self._sit(view, created.invite, agreed)

    def look(self, game_id: str, invite: str | None = None) -> GameView:
        """A table as the server shows it, for the player to consider before `join`."""
        view = _read_view(self.api.get(f"/v1/games/{_checked(game_id)}", invite=invite))
        if view.id != game_id:
            raise BadReply(f"Asked for game {game_id}, the server showed {view.id}.")
        return view

    def join(self, table: GameView | str, invite: str | None = None) -> Seat:
        """Sit at a table that `look` gave, or at one by its id on the terms that it shows now.

        If the player already has a seat there, this is that seat.
        """
        game_id = _checked(table if isinstance(table, str) else table.id)
        if _holds_a_seat(files.load(self._folder_of(game_id) / SEAT_FILE, Kept)):
            return self.open(game_id)
        view = self.look(game_id, invite) if isinstance(table, str) else table
        return self._sit(view, invite, terms.shown_in(view))

    def resume(self) -> list[Seat]:
        """The folder's unfinished games, but for those that are being played."""
        seats = []
        for path in sorted(self.folder.glob(f"games/*/{SEAT_FILE}")):
            if (kept := files.load(path, Kept)) and kept.is_unfinished:
                with suppress(GameInUse):
                    seats.append(self.open(kept.game))
        return seats

    def open(self, game_id: str) -> Seat:
        """Any game of this folder, also one that is over or has failed a check."""
        folder = self._folder_of(game_id)
        with ExitStack() as on_error:
            if folder.is_dir():
                lock = on_error.enter_context(_lock(folder, game_id))
                if kept := files.load(folder / SEAT_FILE, Kept):
                    seat = Seat(Witness(self._player, kept, folder, lock))
                    on_error.pop_all()
                    return seat
        raise ClientError(f"{self.folder} holds no game {game_id}.")

    def _sit(self, view: GameView, invite: str | None, agreed: terms.Terms) -> Seat:
        shown = shaped(msgspec.to_builtins(view), Vouched)
        folder = files.make_folder(self._folder_of(view.id))
        with ExitStack() as on_error:
            lock = on_error.enter_context(_lock(folder, view.id))
            if _holds_a_seat(files.load(folder / SEAT_FILE, Kept)):
                raise GameInUse(f"Another process has just sat down in game {view.id}.")
            entropy = secrets.token_hex(32)
            kept = Kept(view.id, self.player_id, self.public_key, entropy, invite, agreed)
            witness = Witness(self._player, kept, folder, lock)
            witness.save()
            seat = Seat(witness, shown)
            on_error.pop_all()
            return seat

    def _folder_of(self, game_id: str) -> Path:
        """The server chooses ids, so none is used as a name."""
        return self.folder / "games" / sha256(game_id.encode()).hexdigest()[:32]


def _holds_a_seat(kept: Kept | None) -> bool:
    """After leaving, a player may sit again with fresh entropy."""
    return kept is not None and bool(kept.stage != "left" or kept.reveal or kept.failure)


def _lock(folder: Path, game_id: str) -> BinaryIO:
    try:
        return files.lock(folder, wait=False)
    except BlockingIOError:
        raise GameInUse(f"Game {game_id} is being played from this folder already.") from None


def _read_view(reply: Any) -> GameView:
    terms.check_known(reply)
    return shaped(all_plain(reply), GameView)


def _checked(game_id: str) -> str:
    if not WORD.match(game_id):
        raise ClientError(f"{game_id[:80]!r} is not a game's id.")
    return game_id
