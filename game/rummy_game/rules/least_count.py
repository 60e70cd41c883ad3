"""Scoring hands that are held in groups until somebody declares."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rummy_game.cards import Card, Cards, in_order, without
from rummy_game.events import Shown
from rummy_game.rules.groups import Arranged, Arranger
from rummy_game.rules.scoring import Reason, Scoring, Tally
from rummy_game.table import Table


@dataclass(frozen=True, kw_only=True)
class LeastCount(Scoring):
    """Each hand is arranged for its least count. Its `wilds` are those that may stand in."""

    most: int
    """The most that a hand can count."""
    least: int
    """The least that a loser pays when somebody declares."""

    lowest_wins = True
    shows_after = "declaration"

    def arranger(self) -> Arranger:
        return Arranger(self.wilds, self.value)

    def best_held(self, cards: Cards) -> tuple[tuple[Cards, ...], int]:
        best = self.arranger().least(cards)
        return best.groups, min(best.count, self.most)

    def counts_without(self, cards: Cards, thrown: Iterable[Card]) -> dict[Card, int]:
        least = self.arranger().least
        return {card: min(least(without(cards, (card,))).count, self.most) for card in thrown}

    def showdown(self, table: Table, hands: tuple[Cards, ...]) -> tuple[Shown, ...]:
        arranger, shown = self.arranger(), []
        for seat, cards in zip(table.seats, hands, strict=True):
            best = (
                Arranged((), in_order(cards), 0, False) if seat.dropped else arranger.least(cards)
            )
            shown.append(Shown(best.groups, (), best.left, min(best.count, self.most)))
        return tuple(shown)

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        declarer = table.declaration.seat if table.declaration else None
        for seat, shown in enumerate(self.showdown(table, hands)):
            if hands[seat] and seat != declarer:
                yield from (each for each in self._owed(table, seat, shown) if each.points)

    def _owed(self, table: Table, seat: int, shown: Shown) -> Iterator[Tally]:
        yield from (Tally(seat, self.value(card), "deadwood", card) for card in shown.deadwood)
        count = sum(map(self.value, shown.deadwood))
        steps: dict[Reason, int] = {"most": (due := min(count, self.most))}
        if table.declaration:
            steps["not_drawn"] = due = due if table.seats[seat].has_drawn else due // 2
            steps["least"] = max(due, self.least)
        for reason, due in steps.items():
            yield Tally(seat, due - count, reason, None)
            count = due
