"""A ruleset: a game's name, its options, and the `Rules` that they give."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rummy_game.events import Options
from rummy_game.rules.core import Rules, Unplayable
from rummy_game.rules.options import Chosen, Option
from rummy_refusals import invalid


@dataclass(frozen=True)
class Ruleset:
    """Games pin `revision`: any change to what `rules` allows or scores needs a new one."""

    id: str
    revision: int
    name: str
    summary: str
    seats: range
    options: Mapping[str, Option]
    rules: Callable[[int, Chosen], Rules]
    place: int = 100
    """The ruleset's position in lists of rulesets. Ties are ordered by `id`."""
    first_options: tuple[str, ...] | None = None
    """The options that this revision was released with, if more have been added since.

    A game stored without the newer options gets their defaults, so those must not change its rules.
    """
    presets: Mapping[str, Options] = field(default_factory=dict)
    """Well-known ways to play, by name. Each gives the options that differ from the defaults."""
    extends: "Ruleset | None" = None
    """The earlier revision, if this one only adds seats or options to it."""

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9_]*", self.id):
            raise Unplayable(f"{self.id!r} is no id: use lower-case letters, digits and _")
        if not self.seats or self.seats[0] < 2:
            raise Unplayable(f"{self.id} needs two seats or more")
        for seats in self.seats:
            try:
                self.rules(seats, self.settle_options({})).check(seats)
            except Unplayable as error:
                raise Unplayable(f"{self.id} cannot be played by {seats}: {error}") from None
        for options in self.presets.values():
            self.check_playable(self.settle_seats(None), self.settle_options(options))

    def extended(self, options: Mapping[str, Option], **changes: Any) -> "Ruleset":
        """The next revision, with more `options`. Their defaults must leave the game as it was."""
        options, revision = {**self.options, **options}, self.revision + 1
        return replace(
            self, revision=revision, options=options, first_options=None, extends=self, **changes
        )

    def settle(
        self, seats: int | None, asked: Mapping[str, object]
    ) -> tuple["Ruleset", int, Options]:
        """The revision, seats and options of a new game.

        A game that uses nothing that this revision adds gets the one that it `extends`. Clients
        that know only that one can then still play and prove the game.
        """
        seats, options = self.settle_seats(seats), self.settle_options(asked)
        if not (older := self.extends) or seats not in older.seats:
            return self, seats, options
        if any(options[x] != self.options[x].default for x in options.keys() - older.options):
            return self, seats, options
        return older.settle(seats, {name: options[name] for name in older.options})

    def settle_seats(self, asked: int | None) -> int:
        fewest, most = self.seats[0], self.seats[-1]
        if asked is None:
            return min(max(4, fewest), most)
        if asked not in self.seats:
            is_a_span = self.seats.step == 1 and fewest < most
            allowed = f"{fewest} to {most}" if is_a_span else " or ".join(map(str, self.seats))
            raise invalid("seats", f"{self.id} is played by {allowed}, not {asked}.")
        return asked

    def check_playable(self, seats: int, options: Options) -> None:
        """Refuse options that do not work together. Only the defaults were checked in advance."""
        try:
            self.rules(seats, options).check(seats)
        except Unplayable as error:
            raise invalid("options", f"These do not make a game: {error}.") from None

    def states_all(self, options: Options) -> bool:
        """Whether a stored game lists all the current options, or exactly the `first_options`.

        Raises `Refusal` for a bad option.
        """
        return options.keys() in (
            self.settle_options(options).keys(),
            {*(self.first_options or self.options)},
        )

    def settle_options(self, asked: Mapping[str, object]) -> Options:
        """Check the options asked for, and fill in the defaults, in the order that is stored."""
        for name in asked:
            if name not in self.options:
                known = ", ".join(self.options)
                raise invalid("options", f"{self.id} has no option {name[:40]!r}. It has {known}.")
        return {
            name: option.check(name, asked.get(name, option.default))
            for name, option in sorted(self.options.items())
        }
