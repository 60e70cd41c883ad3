"""Whether to take from the discard pile, at the start of a turn, in an offer or in a buy."""

from typing import NamedTuple

from rummy_game.cards import JOKER, Card
from rummy_game.commands import Buy, Command, DrawStock, LayOff, Pass, SwapJoker, TakeDiscard
from rummy_game.rules import View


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


def places_on_the_table(view: View) -> set[Card]:
    """The cards that could be laid off singly, or swapped for a joker."""
    melds = view.table.melds if view.rules.allows(LayOff) else ()
    found = {card for meld in melds for card in view.rules.melding.openings(meld)}
    for meld in view.table.melds if view.rules.allows(SwapJoker) else ():
        places = zip(meld.cards, meld.stands_for, strict=True)
        found.update(due for card, due in places if card == JOKER and meld.kind == "run")
    return found
