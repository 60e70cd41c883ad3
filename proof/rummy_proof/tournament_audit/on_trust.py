"""Listing what no record can prove, because only the server says that it happened."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from rummy_proof.audit.seat_keys import SeatKey
from rummy_proof.tournament_audit.report import OnTrust
from rummy_tournament.state import Game, Tournament

_SHOWN_DIGITS: Final = 16
_LONGEST_ID: Final = 64
_WITHDRAWALS: Final = {
    "player": "withdrew",
    "director": "was removed by the director",
    "operator": "was removed by the operator",
    "forfeits": "was withdrawn for its forfeits",
}


def on_trust(state: Tournament, stoppers: Mapping[str, str]) -> Iterator[OnTrust]:
    """`stoppers` has, by game, who stopped or cancelled it."""
    count = len(state.entries)
    told = f"Who entered, and that nobody was turned away: {count:,} in all."
    yield OnTrust("entries", told)
    if state.seeds:
        seeds = ", ".join(map(str, state.seeds))
        yield OnTrust("seeding", f"The seeding. Best first, the entries are {seeds}.")
    for number, entry in enumerate(state.entries):
        if left := entry.withdrawal:
            when = f"after round {left.round} was paired" if left.round else "before the start"
            yield OnTrust("withdrawal", f"{named(state, number)} {_WITHDRAWALS[left.by]} {when}.")
    for number, round in enumerate(state.rounds, 1):
        for score in (x for table in round.tables for x in table.scores if x.forfeited):
            yield OnTrust("forfeit", f"{named(state, score.entry)} forfeited round {number}.")
    for game in state.games:
        yield from _about(game, stoppers.get(game.id))
    if state.status == "cancelled":
        yield OnTrust("cancellation", f"The tournament was cancelled at {state.ended_at}.")


def several_keys(seats: Iterable[SeatKey]) -> Iterator[OnTrust]:
    """A plain seat counts as another key, since the operator can take one in any player's name."""
    used = defaultdict[str, Counter[str | None]](Counter)
    for seat in seats:
        used[seat.player][seat.key] += 1
    for player, keys in used.items():
        if len(keys) > 1:
            uses = ", ".join(
                f"{key[:_SHOWN_DIGITS] if key else 'no key'} in {count:,} game{'s' * (count > 1)}"
                for key, count in keys.items()
            )
            yield OnTrust("keys", f"Player {player[:_LONGEST_ID]} sat under several keys: {uses}.")


def named(state: Tournament, entry: int) -> str:
    players = " and ".join(player[:_LONGEST_ID] for player in state.entries[entry].players)
    return f"Entry {entry} ({players})"


def _about(game: Game, stopper: str | None) -> Iterator[OnTrust]:
    summary = game.summary
    if game.is_stop_ordered:
        yield OnTrust("stop", f"The director ordered game {game.id} to be stopped.")
    if summary and not summary.seq:
        yield OnTrust("stop", f"Game {game.id} counts as stopped, because its record was damaged.")
    elif summary and summary.is_deserted:
        yield OnTrust("stop", f"All the people of game {game.id} stayed away.")
    elif stopper == "operator":
        yield OnTrust("stop", f"The operator stopped game {game.id}.")
    for at, by, effect in game.rulings:
        yield OnTrust("ruling", f"The {by} ruled on game {game.id} at {at}: {effect}.")
