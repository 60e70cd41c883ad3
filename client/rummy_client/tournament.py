"""A tournament, for whoever follows or directs it."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, BinaryIO, Literal

from msgspec import UNSET

from rummy_client import files, tables
from rummy_client.api import shaped
from rummy_client.checks.tournament_chain import Happening
from rummy_client.errors import BadReply, ClientError, Refused
from rummy_client.text import all_plain
from rummy_client.tournament_history import TournamentHistory
from rummy_game.results import Effect, EffectType
from rummy_proof.chain.export import Unreadable
from rummy_proof.json_text import NotJson, read_json
from rummy_proof.tournament_audit import TournamentReport, audit_tournament
from rummy_proof.views.tournaments import TournamentStanding, TournamentView
from rummy_tournament.ids import tournament_of


class Tournament:
    """Each call may be repeated after a lost reply. Names are escaped for a terminal."""

    def __init__(self, history: TournamentHistory) -> None:
        self._history, self._api, self._path = history, history.api, history.path
        self.id: str = history.chain.id
        self.invite: str | None = history.invite
        self.folder: Path = history.folder
        self.receipts_file: Path = history.receipts_file

    @property
    def link(self) -> str:
        """Its page at the web table. `Client.enter` takes this too."""
        invite = f"?invite={self.invite}" if self.invite else ""
        return f"{self._api.server}/#/tournament/{self.id}{invite}"

    def look(self) -> TournamentView:
        """The whole view. Its terms are checked against the record, and its receipt is kept."""
        view = self._history.look()
        self.invite = self.invite or view.invite or None
        return view

    def standings(self) -> list[TournamentStanding]:
        """The best first. They are the server's word until `verify` has checked them."""
        listed = self._api.items(f"{self._path}/standings", invite=self.invite)
        return [shaped(all_plain(each), TournamentStanding) for each in listed]

    def events(self, after: int = 0, timeout: float = inf) -> Iterator[Happening]:
        """Yield the events past event `after`, until it is over or `timeout` seconds are up."""
        events = self._history.chain.events
        for _ in self._history.states(timeout):
            while after < len(events):
                after += 1
                yield events[after - 1]

    def wait_for_end(self, timeout: float = inf) -> TournamentView:
        """The view once the tournament and all its games have ended, or the time is up."""
        for _ in self._history.states(timeout):
            pass
        return self.look()

    def export(self, path: Path | str | None = None) -> Path:
        """Save the file that `rummy verify` reads. By default it goes in the folder."""
        path = Path(path or files.make_folder(self.folder) / "tournament.ndjson")
        with files.replacing(path) as file:
            self._api.download(f"{self._path}/export", file, _is_whole, invite=self.invite)
        return path

    def verify(self) -> TournamentReport:
        """Export it to the folder and audit all of it, with the receipts that the folder has for it
        and for its games. It has passed only if the report's `verdict` is `sound`."""
        self.look()
        # Gather the receipts first, so that none is newer than the export.
        keys, receipts = self._history.evidence()
        with self.export().open("rb") as lines:
            try:
                report = audit_tournament(lines, keys, receipts)
            except Unreadable as error:
                raise BadReply(f"The export cannot be read: {error}.") from None
        if report.tournament != self.id:
            raise BadReply(f"Asked for tournament {self.id}, the server exported another.")
        return report

    def withdraw(self) -> TournamentView:
        """Withdraw the player's whole entry, or take back their naming of partners."""
        return self._history.read(self._api.call("DELETE", f"{self._path}/entries/me"))

    def start_round(self) -> TournamentView:
        """As director, start the first round or the next."""
        return self._history.read(self._api.post(f"{self._path}/rounds"))

    def remove(self, entry: int) -> TournamentView:
        """As director, withdraw an entry."""
        try:
            return self._history.read(self._api.call("DELETE", f"{self._path}/entries/{entry:d}"))
        except Refused as refused:
            # The first try may have worked, and ended the tournament.
            if (
                refused.code == "game_not_playing"
                and (view := self.look()).entries[entry].withdrawn
            ):
                return view
            raise

    def cancel(self) -> TournamentView:
        """As director, cancel it and its tables that have not started."""
        try:
            return self._history.read(self._api.call("DELETE", self._path))
        except Refused as refused:
            if refused.code == "game_not_playing" and (view := self.look()).status == "cancelled":
                return view
            raise

    def stop(self, game_id: str) -> None:
        """As director, stop a game that is not rated. One that is over is left as it is."""
        tables.stop(self._api, self._own(game_id))

    def rule(self, game_id: str, effect: EffectType, note: str, *, seat: int | None = None) -> None:
        """As director, rule on a game that has ended. A `forfeit` names a `seat`."""
        body = {"effect": _effect(effect, seat), "note": note}
        self._api.post(f"{tables.path_of(self._own(game_id))}/rulings", body)

    def disputes(self) -> list[Any]:
        """The disputes about its games that the caller may see, oldest first."""
        return list(map(all_plain, self._api.items(f"{self._path}/disputes", invite=self.invite)))

    def rule_on_dispute(
        self,
        dispute: str,
        outcome: Literal["upheld", "rejected"],
        note: str,
        effect: EffectType | None = None,
        *,
        seat: int | None = None,
    ) -> None:
        body = {"outcome": outcome, "note": note, "effect": effect and _effect(effect, seat)}
        self._api.post(f"/v1/disputes/{tables.checked(dispute)}/ruling", body)

    def _own(self, game_id: str) -> str:
        if tournament_of(game_id) != self.id:
            raise ClientError(f"{game_id[:80]!r} is not a game of tournament {self.id}.")
        return game_id


def _effect(type: EffectType, seat: int | None) -> Effect:
    return Effect(type, UNSET if seat is None else seat)


def _is_whole(file: BinaryIO) -> bool:
    """Whether an export that was cut short has a line for each game even so.

    The server ends an export that way if a game is damaged, and asking again would not help.
    """
    with suppress(NotJson, LookupError, TypeError):
        games = sum(each["type"] == "game_set" for each in read_json(file.readline())["events"])
        line = b""
        for line in file:
            games -= line.endswith(b"\n")
        return games <= 0 and read_json(line).get("code") != "store_unavailable"
    return False
