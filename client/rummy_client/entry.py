"""A player's entry in a tournament, and their seats at its tables."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import Final

from rummy_client import files, tables
from rummy_client.checks import terms
from rummy_client.errors import ClientError, Refused, Unseated
from rummy_client.games import Games
from rummy_client.seat import Seat
from rummy_client.tournament import Tournament
from rummy_client.tournament_history import TournamentHistory
from rummy_refusals import Refusal
from rummy_tournament import state as rules
from rummy_tournament.entries import check_takes_entries

PARTNERS_FILE: Final = "partners.json"
"""The partners that the player entered with. A folder that has this file has entered."""

_TOO_LATE: Final = ("game_not_playing", "game_damaged")


class Entry(Tournament):
    def __init__(self, history: TournamentHistory, player: str, games: Games) -> None:
        super().__init__(history)
        self._player, self._games = player, games

    @property
    def number(self) -> int | None:
        """The entry's number in the view. None while it waits for partners."""
        state = self._history.fetch()
        return None if self._player in state.proposals else state.entry_of(self._player)

    def seats(self, timeout: float = inf) -> Iterator[Seat]:
        """Yield the player's seat at each of their tables, once, as it is set.

        It ends when no more can come, or once `timeout` seconds are up. After a restart it first
        yields any game that ended meanwhile, so that it is checked too.
        """
        given: set[str] = set()
        for state in self._history.states(timeout):
            for game_id in self._games_to_play(state, but=given):
                given.add(game_id)
                if seat := self._sit(state, game_id):
                    yield seat
            if _is_out(state, self._player):
                # Only a view has a receipt, and this one covers all of the player's tables.
                self.look()
                return

    def seat_at(self, game_id: str) -> Seat | None:
        """Sit at one of the player's tables. None if it was cancelled before they sat down."""
        state = self._history.chain.state
        if state is None or game_id not in state.open_games:
            state = self._history.fetch()
        if game_id not in (game.id for game in _games_of(state, self._player)):
            raise ClientError(f"{game_id[:80]!r} is not one of the player's tables.")
        return self._sit(state, game_id)

    def enter(self, partners: Sequence[str]) -> None:
        """Do nothing if the player has entered. After the start that includes a withdrawn entry."""
        player, state = self._player, self._history.fetch()
        if _has_entered(state, player):
            self.look()
        else:
            # Save this first. An app must sit the player down even if it dies before the reply.
            if not (self.folder / PARTNERS_FILE).exists():
                self._save(partners)
            body = {"invite": self.invite, "partners": list(partners)}
            try:
                self._history.read(self._api.post(f"{self._path}/entries", body))
            except Refused:
                # Another device of the player's may have entered meanwhile.
                if not _has_entered(self._history.fetch(), player):
                    raise
                self.look()
        state = self._history.chain.state or state
        if player not in state.proposals:
            self._check_partners(state, partners)
            partners = _partners_of(state, player)
        self._save(partners)

    def _save(self, partners: Sequence[str]) -> None:
        files.save(files.make_folder(self.folder) / PARTNERS_FILE, sorted(partners))

    def _check_partners(self, state: rules.Tournament, named: Sequence[str]) -> None:
        """A difference accuses nobody, since the player may have named others elsewhere."""
        if named and set(found := _partners_of(state, self._player)) != set(named):
            raise ClientError(
                f"The player's entry in {self.id} is with {', '.join(found) or 'nobody'}, and not "
                f"with {', '.join(named)}. Enter with those partners, or withdraw."
            )

    def _games_to_play(self, state: rules.Tournament, but: set[str]) -> Iterator[str]:
        for game in _games_of(state, self._player):
            if game.id in but:
                continue
            kept, summary = self._games.kept(game.id), game.summary
            if summary is None:
                is_due = not (game.dropped or (kept and kept.stage == "over"))
            else:
                # A rated game may go on after the tournament has given up on it. Playing that one
                # would keep the player from the table that counts.
                may_go_on = summary.is_deserted and state.terms.game.rated
                is_due = bool(kept and kept.is_unfinished and summary.seq and not may_go_on)
            if is_due:
                yield game.id

    def _sit(self, state: rules.Tournament, game_id: str) -> Seat | None:
        self._check_partners(state, files.load(self.folder / PARTNERS_FILE, list[str]) or ())
        try:
            with suppress(Unseated):
                return self._sit_or_open(state, game_id)
        except Refused as refused:
            if refused.code not in _TOO_LATE:
                raise
        return None

    def _sit_or_open(self, state: rules.Tournament, game_id: str) -> Seat | None:
        view = tables.look(self._api, game_id)
        if view.status == "cancelled" and not self._games.has_seat(game_id):
            return None
        seat = self._games.sit_or_open(view, terms.of_a_tournament(state, view))
        try:
            # An earlier run may have died while it sat down, and it may now be too late.
            if (kept := self._games.kept(game_id)) and kept.is_unfinished:
                _ = seat.view
        except BaseException:
            seat.close()
            raise
        return seat


def _has_entered(state: rules.Tournament, player: str) -> bool:
    return state.takes_part(player) or state.entry_of(player) in state.entered


def _partners_of(state: rules.Tournament, player: str) -> list[str]:
    entry = state.entry_of(player)
    return [] if entry is None else [x for x in state.entries[entry].players if x != player]


def _games_of(state: rules.Tournament, player: str) -> Iterator[rules.Game]:
    entry = state.entry_of(player)
    return (game for game in state.games if entry in game.entries)


def _is_out(state: rules.Tournament, player: str) -> bool:
    """Whether no more tables can be set for the player.

    Until the next round is paired, a ruling may undo a loss or a forfeit.
    """
    if state.has_ended:
        return True
    if player in state.proposals:
        with suppress(Refusal):
            check_takes_entries(state)
            return False
        return True
    if (number := state.entry_of(player)) is None:
        return True
    if withdrawal := (entry := state.entries[number]).withdrawal:
        return entry.has_left or withdrawal.round < state.round
    if state.terms.format != "knockout" or not state.rounds:
        return False
    latest = state.rounds[-1]
    return number not in latest.byes and not any(number in x.entries for x in latest.tables)
