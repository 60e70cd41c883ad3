"""A ruleset is data: the moves that it allows, and a policy for each other question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rummy_game.cards import PACK, Cards
from rummy_game.events import Options
from rummy_game.moves import Move
from rummy_game.refusals import invalid
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import Option
from rummy_game.rules.scoring import Scoring
from rummy_game.rules.stock import EmptyStock


@dataclass(frozen=True)
class Rules:
    """The rules at one table, with its seat count and options settled."""

    hand_size: int
    moves: tuple[Move[Any], ...]
    melding: Melding
    empty_stock: EmptyStock
    scoring: Scoring
    finish: Finish
    pack: Cards = PACK


@dataclass(frozen=True)
class Ruleset:
    """Games pin `revision`: any change to what `rules` allows or scores needs a new one."""

    id: str
    revision: int
    name: str
    summary: str
    seats: range
    options: Mapping[str, Option]
    rules: Callable[[int, Options], Rules]

    def settle_seats(self, asked: int | None) -> int:
        fewest, most = self.seats[0], self.seats[-1]
        if asked is None:
            return min(max(4, fewest), most)
        if asked not in self.seats:
            allowed = fewest if fewest == most else f"{fewest} to {most}"
            raise invalid("seats", f"{self.id} is played by {allowed}, not {asked}.")
        return asked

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
