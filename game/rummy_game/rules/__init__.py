"""A ruleset is data: the moves that it allows, and a policy for each other question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from rummy_game.cards import PACK, Cards
from rummy_game.commands import Knock
from rummy_game.events import Options, Phase
from rummy_game.moves import Move
from rummy_game.refusals import invalid
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import Option
from rummy_game.rules.scoring import Scoring
from rummy_game.rules.stock import EmptyStock

_M = TypeVar("_M")


@dataclass(frozen=True)
class Rules:
    """The rules at one table, with its seat count and options settled."""

    hand_sizes: tuple[int, ...]
    """For hand 1, hand 2 and so on. The last goes for all later hands."""
    moves: tuple[Move[Any], ...]
    melding: Melding
    empty_stock: EmptyStock
    scoring: Scoring
    finish: Finish
    pack: Cards = PACK
    opening: Phase = "draw"
    buy_seconds: int | None = None

    def __post_init__(self) -> None:
        if self.knocks and (self.pack != PACK or self.melding.ace_high or self.scoring.ace != 1):
            raise ValueError("deadwood is reckoned for one pack, with aces low and worth 1")
        if any("buy" in move.phases for move in self.moves) and self.buy_seconds is None:
            raise ValueError("buying needs buy_seconds, or silence would never pass")

    def hand_size(self, hand: int) -> int:
        return self.hand_sizes[min(hand, len(self.hand_sizes)) - 1]

    @cached_property
    def knocks(self) -> bool:
        return any(move.command is Knock for move in self.moves)

    def move(self, kind: type[_M]) -> _M | None:
        """The mechanic of that kind, if these rules have it."""
        for move in self.moves:
            if isinstance(move, kind):
                return move
        return None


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
