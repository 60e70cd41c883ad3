"""A player's games on the disk: a folder for each, held by one `Seat` at a time."""

import secrets
from contextlib import ExitStack, suppress
from copy import copy
from pathlib import Path
from typing import Final

import msgspec
from msgspec import UNSET, Struct, UnsetType

from rummy_client import files, tables
from rummy_client.api import shaped
from rummy_client.checks import terms
from rummy_client.checks.kept import Kept
from rummy_client.checks.seat_state import ViewExcerpt
from rummy_client.checks.terms import Terms
from rummy_client.errors import (
    BadReply,
    ClientError,
    GameInUse,
    NotProvable,
    OtherDeviceNeeded,
    Refused,
    SignedOut,
    TooNew,
    Unreachable,
)
from rummy_client.player import Named, Player, log
from rummy_client.seat import Seat
from rummy_client.verifier import SEAT_FILE, GameVerifier
from rummy_proof.views.tables import GameView

_LIST_PATIENCE: Final = 3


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

    def was_taken_elsewhere(self, view: GameView) -> bool:
        """Whether the table shows the player in a seat that this folder did not take."""
        is_own = self.has_seat(view.id) and (kept := self.kept(view.id)) and kept.sat_here
        return not is_own and any(each.player == self._player.id for each in view.seats)

    def can_play(self, game_id: str) -> bool:
        """Whether the player has a seat there that this folder can play, whoever sat down."""
        try:
            self._find_seat(game_id)
        except SignedOut:
            raise
        except (GameInUse, NotProvable, OtherDeviceNeeded, Refused, TooNew) as error:
            log.warning("Game %s cannot be played from here. %s", game_id, error)
        return self.has_seat(game_id)

    def resume(self) -> list[Seat]:
        saved = map(_load, sorted(self._folder.glob(f"*/{SEAT_FILE}")))
        games = [kept.game for kept in saved if kept and kept.is_unfinished]
        listed = self._listed_in_play(is_needed=not games)
        games += [each for each in listed if not self.has_seat(each) and self.can_play(each)]
        seats = []
        for game_id in games:
            with suppress(GameInUse):
                seats.append(self.open(game_id))
        return seats

    def open(self, game_id: str) -> Seat:
        self._find_seat(game_id)
        folder = self._folder_of(game_id)
        with ExitStack() as on_error:
            if folder.is_dir():
                lock = on_error.enter_context(_lock(folder, game_id))
                if kept := self.kept(game_id):
                    seat = Seat(GameVerifier(self._player, kept, folder, lock))
                    on_error.pop_all()
                    return seat
        raise ClientError(
            f"{self._folder.parent} holds no game {game_id}, and the player has no seat there."
        )

    def sit_at_new(self, view: GameView, invite: str | None, agreed: Terms) -> Seat:
        if self.kept(view.id):
            raise BadReply(f"The server gave a new game the id of an earlier one, {view.id}.")
        return self.sit(view, invite, agreed)

    def join(
        self, view: GameView, invite: str | None, number: int | None, *, may_be_practice: bool
    ) -> Seat:
        """Sit at a table that the player was shown, or open the seat that they have there."""
        if not self.was_taken_elsewhere(view):
            try:
                return self.sit(view, invite, terms.shown_in(view, may_be_practice), number)
            except Refused as refused:
                # Another device may have sat down since the table was shown.
                if refused.code != "already_seated":
                    raise
        return self.open(view.id)

    def sit_or_open(self, view: GameView, agreed: Terms) -> Seat:
        """Sit at a table that the server chose, or open the seat that the player has there."""
        self._adopt(view)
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
            kept = Kept(view.id, player.id, player.public_key, entropy, invite, agreed)
            kept.chosen_seat = number
            verifier = GameVerifier(player, kept, folder, lock)
            verifier.save()
            seat = Seat(verifier, shown)
            on_error.pop_all()
            return seat

    def _listed_in_play(self, *, is_needed: bool) -> list[str]:
        """A server's lists can be down while its games go on, so wait for them only if needed."""
        api = copy(self._player.api)
        if not is_needed:
            api.patience = min(api.patience, _LIST_PATIENCE)
        try:
            listed = list(api.items("/v1/games", player="me", status="playing"))
        except Unreachable as error:
            if is_needed:
                raise
            log.warning("Games from other devices were not looked for. %s", error)
            return []
        return [shaped(each, Named).id for each in listed]

    def _find_seat(self, game_id: str) -> None:
        if self.has_seat(game_id):
            return
        try:
            self._adopt(tables.look(self._player.api, game_id))
        except Refused as refused:
            if refused.code != "not_found":
                raise

    def _adopt(self, view: GameView) -> None:
        """Save the seat that another device took at this table, if there is one.

        It is saved as taken and with no entropy, so this folder never sits or reveals for it.
        """
        player = self._player
        seat = next((each for each in view.seats if each.player == player.id), None)
        if seat is None or self.has_seat(view.id):
            return
        # A table that this folder cancelled by leaving still shows the player in their seat.
        if view.status == "cancelled" and self.kept(view.id):
            return
        key = player.key_for(view.id, seat.key).public_key
        kept = Kept(view.id, player.id, key, "", None, terms.of_another_device(view), "seated")
        folder = files.make_folder(self._folder_of(view.id))
        with _lock(folder, view.id):
            if not self.has_seat(view.id):
                files.save(folder / SEAT_FILE, kept)

    def _folder_of(self, game_id: str) -> Path:
        return self._folder / files.name_for(game_id)


def _load(path: Path) -> Kept | None:
    saved, kept = files.load(path, _OldSeat), files.load(path, Kept)
    if kept and saved and (added := (old := saved.terms).added_bots) is not UNSET:
        kept.terms.role = "host" if added is not None else "app" if old.is_own_apps else "guest"
        kept.terms.changes = [*(added or ()), *old.freed]
    return kept


def _lock(folder: Path, game_id: str) -> files.Lock:
    try:
        return files.lock(folder, wait=False)
    except BlockingIOError:
        raise GameInUse(f"Game {game_id} is being played from this folder already.") from None
