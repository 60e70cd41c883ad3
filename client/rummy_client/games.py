"""A player's games on the disk: a folder for each, held by one `Seat` at a time."""

import secrets
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import UNSET, Struct, UnsetType

from rummy_client import files
from rummy_client.api import shaped
from rummy_client.checks.kept import Kept
from rummy_client.checks.seat_state import ViewExcerpt
from rummy_client.checks.terms import Terms
from rummy_client.errors import BadReply, ClientError, GameInUse
from rummy_client.player import Player
from rummy_client.seat import Seat
from rummy_client.verifier import SEAT_FILE, GameVerifier
from rummy_proof.views.tables import GameView


class _OldTerms(Struct):
    """How release 0.2.0 saved the player's role and the host's changes."""

    added_bots: list[str] | UnsetType | None = UNSET
    freed: list[int] = []
    is_own_apps: bool = False


class _OldSeat(Struct):
    terms: _OldTerms


class Games:
    def __init__(self, player: Player, folder: Path) -> None:
        self._player, self._folder = player, folder

    def kept(self, game_id: str) -> Kept | None:
        return _load(self._folder_of(game_id) / SEAT_FILE)

    def has_seat(self, game_id: str) -> bool:
        """False after leaving or being unseated, so the player may sit again with fresh entropy.

        It stays true if the player had signed a reveal, or a check had failed.
        """
        kept = self.kept(game_id)
        return kept is not None and bool(kept.stage != "left" or kept.reveal or kept.failure)

    def resume(self) -> list[Seat]:
        seats = []
        for path in sorted(self._folder.glob(f"*/{SEAT_FILE}")):
            if (kept := _load(path)) and kept.is_unfinished:
                with suppress(GameInUse):
                    seats.append(self.open(kept.game))
        return seats

    def open(self, game_id: str) -> Seat:
        folder = self._folder_of(game_id)
        with ExitStack() as on_error:
            if folder.is_dir():
                lock = on_error.enter_context(_lock(folder, game_id))
                if kept := self.kept(game_id):
                    seat = Seat(GameVerifier(self._player, kept, folder, lock))
                    on_error.pop_all()
                    return seat
        raise ClientError(f"{self._folder.parent} holds no game {game_id}.")

    def sit_at_new(self, view: GameView, invite: str | None, agreed: Terms) -> Seat:
        if self.kept(view.id):
            raise BadReply(f"The server gave a new game the id of an earlier one, {view.id}.")
        return self.sit(view, invite, agreed)

    def sit_or_open(self, view: GameView, agreed: Terms) -> Seat:
        """Sit at a table that the server chose, or open the seat that the player has there."""
        if not (self.has_seat(view.id) and (kept := self.kept(view.id))):
            return self.sit(view, None, agreed)
        if not kept.terms.sets_the_same_game(agreed):
            raise BadReply(f"The server offered an earlier game on other terms, {view.id}.")
        return self.open(view.id)

    def sit(
        self, view: GameView, invite: str | None, agreed: Terms, number: int | None = None
    ) -> Seat:
        shown, player = shaped(msgspec.to_builtins(view), ViewExcerpt), self._player
        folder = files.make_folder(self._folder_of(view.id))
        with ExitStack() as on_error:
            lock = on_error.enter_context(_lock(folder, view.id))
            if self.has_seat(view.id):
                raise GameInUse(f"Another process has just sat down in game {view.id}.")
            entropy = secrets.token_hex(32)
            kept = Kept(view.id, player.id, player.signing_key.public_key, entropy, invite, agreed)
            kept.chosen_seat = number
            verifier = GameVerifier(player, kept, folder, lock)
            verifier.save()
            seat = Seat(verifier, shown)
            on_error.pop_all()
            return seat

    def _folder_of(self, game_id: str) -> Path:
        return self._folder / files.name_for(game_id)


def _load(path: Path) -> Kept | None:
    saved, kept = files.load(path, _OldSeat), files.load(path, Kept)
    if kept and saved and (added := (old := saved.terms).added_bots) is not UNSET:
        kept.terms.role = "host" if added is not None else "app" if old.is_own_apps else "guest"
        kept.terms.changes = [*(added or ()), *old.freed]
    return kept


def _lock(folder: Path, game_id: str) -> BinaryIO:
    try:
        return files.lock(folder, wait=False)
    except BlockingIOError:
        raise GameInUse(f"Game {game_id} is being played from this folder already.") from None
