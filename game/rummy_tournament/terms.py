"""Creating a tournament: what its director may ask for, and the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import lcm
from typing import Final, get_args

from rummy_game.events import Options, Visibility
from rummy_game.rules import Ruleset
from rummy_game.rules.options import LONGEST_WAIT
from rummy_game.rulesets import REVISIONS, find_ruleset
from rummy_refusals import TooNew, invalid
from rummy_tournament import pairing
from rummy_tournament.events import Event, Format, GameTerms, Moment, TournamentCreated

MOST_ROUNDS: Final = 30
MOST_ENTRIES: Final = 1000
MOST_IN_A_ROUND_ROBIN: Final = 31
_LEAST_SHOW_SECONDS: Final = 5
_DAY_SECONDS: Final = 24 * 60 * 60


@dataclass(frozen=True)
class NewTournament:
    """What a director asks for. Its name and its invite are kept outside the events."""

    format: Format
    ruleset: str
    seats: int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    turn_seconds: int | None = 60
    rated: bool = False
    rounds: int | None = None
    visibility: Visibility = "private"
    starts_at: Moment | None = None
    show_seconds: int = 120
    break_seconds: int | None = 30
    most_entries: int | None = None
    """None allows as many as the format does."""


def create(director: str, asked: NewTournament, now: Moment) -> list[Event]:
    if asked.starts_at is not None and asked.starts_at <= now:
        raise invalid("starts_at", f"That time has passed. It is now {now}.")
    if asked.turn_seconds is None:
        raise invalid("turn_seconds", "A tournament's games always have a clock.")
    ruleset = find_ruleset(asked.ruleset)
    ruleset, seats, options = ruleset.settle(_seats(ruleset, asked), asked.options)
    sides = _sides(ruleset, seats, options)
    terms = TournamentCreated(
        director,
        asked.format,
        pairing.REVISION,
        GameTerms(
            ruleset.id, ruleset.revision, seats, options, asked.turn_seconds, asked.rated, sides
        ),
        asked.rounds,
        asked.visibility,
        asked.starts_at,
        asked.show_seconds,
        asked.break_seconds,
        _entry_limit(asked.format) if asked.most_entries is None else asked.most_entries,
        _parts(len(sides)),
    )
    check_terms(terms)
    return [terms]


def check_terms(terms: TournamentCreated) -> None:
    check_known(terms)
    game = terms.game
    sides = _sides(REVISIONS[game.ruleset, game.revision], game.seats, game.options)
    if (game.sides, terms.parts) != (sides, _parts(len(sides))):
        raise invalid("game", "The sides, or the parts of a point, do not fit these rules.")
    if terms.format not in get_args(Format):
        raise invalid("format", f"Must be one of {', '.join(get_args(Format))}.")
    if terms.format == "round_robin" and len(sides) != 2:
        raise invalid("format", f"round_robin needs tables of two sides, not {len(sides)}.")
    if terms.format == "swiss":
        _check_range("rounds", terms.rounds, 1, MOST_ROUNDS)
    elif terms.rounds is not None:
        raise invalid("rounds", f"Only swiss takes this. In {terms.format} the entries decide it.")
    _check_range("turn_seconds", game.turn_seconds, 1, LONGEST_WAIT)
    longest_show = max(_DAY_SECONDS, game.turn_seconds)
    _check_range("show_seconds", terms.show_seconds, _LEAST_SHOW_SECONDS, longest_show)
    if terms.break_seconds is not None:
        _check_range("break_seconds", terms.break_seconds, 0, LONGEST_WAIT)
    _check_range("most_entries", terms.most_entries, 2, _entry_limit(terms.format))


def check_known(terms: TournamentCreated) -> None:
    """Raise `TooNew` if a newer release created the tournament and this one cannot run it."""
    game = terms.game
    if terms.revision not in pairing.REVISIONS:
        raise TooNew(f"revision {terms.revision} of pairing", "tournament")
    if not (ruleset := REVISIONS.get((game.ruleset, game.revision))):
        raise TooNew(f"revision {game.revision} of {game.ruleset[:40]!a}", "tournament")
    for name in game.options.keys() - ruleset.options.keys():
        raise TooNew(f"the option {name[:40]!a}", "tournament")


def _entry_limit(format: Format) -> int:
    return MOST_IN_A_ROUND_ROBIN if format == "round_robin" else MOST_ENTRIES


def _parts(sides: int) -> int:
    """Half a point must divide evenly among any number of opponents that a table can have."""
    return 2 * lcm(*range(1, sides))


def _sides(ruleset: Ruleset, seats: int, options: Options) -> tuple[tuple[int, ...], ...]:
    seats, options = ruleset.settle_seats(seats), ruleset.settle_options(options)
    ruleset.check_playable(seats, options)
    return ruleset.rules(seats, options).sides(seats)


def _seats(ruleset: Ruleset, asked: NewTournament) -> int:
    """A round robin that names no number of seats gets two, if the usual number would not do."""
    seats = ruleset.settle_seats(asked.seats)
    if asked.format != "round_robin" or asked.seats is not None or 2 not in ruleset.seats:
        return seats
    return seats if ruleset.rules(seats, ruleset.settle_options({})).has_partners else 2


def _check_range(name: str, value: int | None, least: int, most: int) -> None:
    if value is None or not least <= value <= most:
        raise invalid(name, f"Must be a number from {least} to {most}.")
