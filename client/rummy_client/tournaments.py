"""Creating and finding tournaments, and opening one by its id or its link."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Final

from msgspec import Struct

from rummy_client.api import Api, shaped
from rummy_client.checks.tournament_chain import TournamentChain
from rummy_client.errors import BadReply, ClientError
from rummy_client.player import Named, SafeId
from rummy_client.text import all_plain
from rummy_client.tournament import Tournament
from rummy_client.tournament_history import Keyholder, TournamentHistory
from rummy_game.events import Visibility
from rummy_proof.views.tournaments import TournamentGameTerms
from rummy_tournament.events import Format
from rummy_tournament.state import Status

_ID: Final = re.compile(r"\bt[0-9a-f]{16}\b")
_INVITE: Final = re.compile(r"[?&]invite=([\w-]+)", re.ASCII)


class ListedTournament(Struct, frozen=True):
    id: SafeId
    status: Status
    name: str | None
    format: Format
    game: TournamentGameTerms
    director: str
    starts_at: str | None
    entry_count: int


class TournamentDirectory:
    def __init__(self, api: Api, folder: Path, keys: Keyholder) -> None:
        self._api, self._folder, self._keys = api, folder, keys
        self.chains: dict[str, TournamentChain] = {}

    def create(
        self,
        format: Format,
        ruleset: str,
        *,
        rounds: int | None = None,
        seats: int | None = None,
        options: Mapping[str, int | bool | None] | None = None,
        turn_seconds: int = 60,
        rated: bool = False,
        name: str | None = None,
        visibility: Visibility = "private",
        starts_at: datetime | str | None = None,
        show_seconds: int = 120,
        break_seconds: int | None = 30,
        most_entries: int | None = None,
    ) -> Tournament:
        """Create a tournament and direct it. A `starts_at` or `break_seconds` of None waits for
        `start_round`. A `datetime` with no time zone is in local time."""
        game = _given(
            ruleset=ruleset, seats=seats, options=options, turn_seconds=turn_seconds, rated=rated
        )
        if isinstance(starts_at, datetime):
            starts_at = starts_at.astimezone().isoformat()
        asked = _given(
            format=format,
            rounds=rounds,
            visibility=visibility,
            show_seconds=show_seconds,
            most_entries=most_entries,
        ) | {"break_seconds": break_seconds}
        reply = self._api.post(
            "/v1/tournaments", {**asked, "game": game, **_given(name=name, starts_at=starts_at)}
        )
        history = self.history(shaped(reply, Named).id)
        history.invite = history.read(reply).invite or None
        terms = history.fetch().terms
        game.pop("options", None)
        if not (
            all(getattr(terms, name) == value for name, value in asked.items())
            and all(getattr(terms.game, name) == value for name, value in game.items())
            and (options or {}).items() <= terms.game.options.items()
        ):
            raise BadReply(f"Tournament {history.chain.id} has other terms than were asked for.")
        return Tournament(history)

    def find(
        self, status: Status | None = None, *, player: str | None = None
    ) -> Iterator[ListedTournament]:
        """The public tournaments and the caller's own, newest first. `player` may be "me"."""
        for each in self._api.items("/v1/tournaments", status=status, player=player):
            yield shaped(all_plain(each), ListedTournament)

    def open(self, tournament: str, invite: str | None = None) -> Tournament:
        """A tournament by its id or its link. This makes no request."""
        return Tournament(self.history(tournament, invite))

    def history(self, tournament: str, invite: str | None = None) -> TournamentHistory:
        if not (found := _ID.search(tournament)):
            raise ClientError(f"{tournament[:80]!r} is not a tournament's id or link.")
        if not invite and (in_link := _INVITE.search(tournament)):
            invite = in_link[1]
        chain = self.chains.setdefault(found[0], TournamentChain(found[0]))
        return TournamentHistory(
            self._api, chain, invite and invite.strip(), self._folder, self._keys
        )


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}
