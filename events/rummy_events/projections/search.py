"""Which lists a game is in, and which lists answer a search.

A game is entered in a list for every combination of filters that it matches. A search then reads
only games that belong in its answer, however many others its players or its series have.

A game has one stage and one visibility, and each of its people is seated or not. A search that
leaves any of those open names a list for each case, and no game is in two of them.

The names are stored. Changing one needs a revision of the archive that empties `lists`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Final, get_args

from rummy_events.projections.listing import Listing
from rummy_events.projections.lists import EARLIEST, LATEST, Place, name_of
from rummy_game.table import Status
from rummy_proof import times
from rummy_proof.times import Moment

_PRACTISED: Final = "practised"
"""The stage of a finished practice game. Any other game's stage is its status."""

_SEATED: Final = "+"
_NOT_SEATED: Final = "-"
_EITHER: Final = (_SEATED, _NOT_SEATED)
# A search names a member and an opponent. Among private games it also names whoever is asking.
_MOST_PEOPLE: Final = {"public": 2, "private": 3}
_ANY: Final = ""


@dataclass(frozen=True)
class Search:
    """`seen_by` is a player or an app, "" for a stranger, or None to see every game."""

    seen_by: str | None = None
    member: str | None = None
    opponent: str | None = None
    """A player who must have a seat in the game."""
    statuses: Sequence[Status] = ()
    ruleset: str | None = None
    series: str | None = None
    since: Moment | None = None
    until: Moment | None = None
    """Games that were created at `since` or later, and before `until`."""
    finished_practice: bool = True
    """False leaves out practice games that have finished."""

    def lists(self) -> list[bytes]:
        stages: list[str] = list(self.statuses or get_args(Status))
        if "finished" in stages and self.finished_practice:
            stages.append(_PRACTISED)
        people: dict[str, Sequence[str]] = {self.member: _EITHER} if self.member else {}
        if self.opponent:
            people[self.opponent] = (_SEATED,)
        by_visibility = {"public": people}
        if self.seen_by is None:
            by_visibility["private"] = people
        elif self.seen_by:
            by_visibility["private"] = {self.seen_by: _EITHER, **people}
        return [
            name_of(stage, visibility, self.ruleset or _ANY, self.series or _ANY, *group)
            for visibility, needed in by_visibility.items()
            for group in _groups(needed)
            for stage in stages
        ]

    def between(self) -> tuple[Place, Place]:
        return (
            (times.epoch_milliseconds(self.since), "") if self.since else EARLIEST,
            (times.epoch_milliseconds(self.until), "") if self.until else LATEST,
        )


def open_games_list(player: str) -> bytes:
    """The games that count against a player's or an app's quota."""
    return name_of("open", player)


def invitations_list(host: str, player: str) -> bytes:
    """The host's tables at which a seat is waiting for the player."""
    return name_of("invited", host, player)


def stopped_games_list(host: str, series: str, viewer: str) -> bytes:
    """`viewer` is one of `Listing.viewers`."""
    return name_of("stopped", host, series, viewer)


def ruled_games_list(host: str, series: str, viewer: str) -> bytes:
    """`viewer` is one of `Listing.viewers`."""
    return name_of("ruled", host, series, viewer)


def lists_of(game: Listing) -> set[bytes]:
    names = {*_searchable_lists(game), *map(open_games_list, game.busy)}
    if game.status == "waiting":
        names |= {invitations_list(game.host, player) for player in game.invited}
    if game.series and game.status == "finished" and not game.practice:
        if game.stopped_by:
            names |= {stopped_games_list(game.host, game.series, each) for each in game.viewers}
        if game.ruled:
            names |= {ruled_games_list(game.host, game.series, each) for each in game.viewers}
    return names


def _searchable_lists(game: Listing) -> Iterator[bytes]:
    stage = _PRACTISED if game.practice and game.status == "finished" else game.status
    seated = game.players
    people = [x + (_SEATED if x in seated else _NOT_SEATED) for x in sorted(game.members)]
    for ruleset, series in product({_ANY, game.ruleset}, {_ANY, game.series or _ANY}):
        for size in range(_MOST_PEOPLE[game.visibility] + 1):
            for group in combinations(people, size):
                yield name_of(stage, game.visibility, ruleset, series, *group)


def _groups(people: Mapping[str, Sequence[str]]) -> Iterable[Sequence[str]]:
    return product(*([person + role for role in people[person]] for person in sorted(people)))
