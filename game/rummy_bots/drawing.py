"""The choice that opens a turn, an offer or a buy: the discard pile, or not."""

from typing import NamedTuple

from rummy_game.commands import Buy, Command, DrawStock, Pass, TakeDiscard


class Draws(NamedTuple):
    decline: DrawStock | Pass | None
    """The way to leave the pile alone. With an empty stock there may be none."""
    takes: list[TakeDiscard]
    buy: Buy | None

    @property
    def top(self) -> TakeDiscard | Buy | None:
        """The first way to get just the top discard."""
        return self.buy or next((each for each in self.takes if each.count == 1), None)

    def choose(self, *, wants_the_top: bool) -> Command:
        return (wants_the_top and self.top) or self.decline or self.takes[0]


def draws(legal: list[Command]) -> Draws:
    return Draws(
        next((each for each in legal if isinstance(each, DrawStock | Pass)), None),
        [each for each in legal if isinstance(each, TakeDiscard)],
        next((each for each in legal if isinstance(each, Buy)), None),
    )
