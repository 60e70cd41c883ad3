"""From a table's tally: who must still play, each entry's points, and who goes on."""

from typing import Final

from rummy_game.results import Effect
from rummy_tournament.events import Entries, Score
from rummy_tournament.ids import Place
from rummy_tournament.state import Tournament
from rummy_tournament.tally import Tally

_MOST_PLAYOFFS: Final = 2


def to_play(state: Tournament, place: Place, tally: Tally) -> Entries:
    """The entries that need another game before the table can be scored."""
    if not tally.played:
        return tally.yet_to_play if len(tally.yet_to_play) > 1 else ()
    if state.terms.format != "knockout" or tally.void or tally.played > _MOST_PLAYOFFS:
        return ()
    ranked, places = _candidates(state, place, tally), _places(state, place)
    if len(ranked) <= places or tally.merit(ranked[places - 1]) != tally.merit(ranked[places]):
        return ()
    return tuple(entry for entry in ranked if tally.merit(entry) == tally.merit(ranked[places]))


def scores(state: Tournament, place: Place, tally: Tally) -> tuple[Score, ...]:
    going_on = _going_on(state, place, tally) if state.terms.format == "knockout" else []
    return tuple(
        Score(
            entry,
            _points(tally, entry, state.terms.parts),
            tally.margins[entry],
            forfeited=entry in tally.forfeits,
            is_unplayed_win=tally.yet_to_play == (entry,),
            goes_on=entry in going_on,
        )
        for entry in tally.entries
    )


def _points(tally: Tally, entry: int, parts: int) -> int:
    if entry in tally.forfeits:
        return 0
    if entry in tally.halves:
        return parts // 2
    own, others = tally.merit(entry), [tally.merit(x) for x in tally.entries if x != entry]
    halves = sum((own > other) + (own >= other) for other in others)
    return parts * halves // (2 * len(others))


def _going_on(state: Tournament, place: Place, tally: Tally) -> list[int]:
    if place.round < state.round:
        return state.table_at(place).going_on
    if state.status == "finished" and tally.void and tally.void.effect == Effect("void"):
        # A void game counts for nobody, so it cannot give the title.
        return []
    return _candidates(state, place, tally)[: _places(state, place)]


def _places(state: Tournament, place: Place) -> int:
    round = state.rounds[place.round - 1]
    is_last_table = len(round.tables) == 1 and not round.byes
    return 1 if is_last_table else (len(state.table_at(place).entries) + 1) // 2


def _candidates(state: Tournament, place: Place, tally: Tally) -> list[int]:
    """The entries that may go on, the best first.

    An entry that went on and then withdrew stays on the list, so that no loser takes its place.
    Once the round has ended, a ruling that leaves entries level does not change which goes on.
    """
    went_on = state.table_at(place).going_on
    preferred = [] if state.is_in_progress(place.round) else went_on
    candidates = [
        entry
        for entry in sorted(tally.entries, key=state.seeds.index)
        if entry not in tally.forfeits and (entry in went_on or not state.entries[entry].has_left)
    ]
    return sorted(candidates, key=lambda x: (tally.merit(x), x in preferred), reverse=True)
