"""Scoring a knock, when all hands are laid open."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from rummy_game.cards import Cards, face_value
from rummy_game.events import Action, BigGinShown, Shown
from rummy_game.rules.deadwood import best_arrangements, cards_of, least, mask_of, melds_of
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.scoring import Scoring, Show, Tally, doubling
from rummy_game.table import Table

_ACES_LOW: Final = Melding(ace_high=False)


def deadwood_count(shown: Shown) -> int:
    return sum(map(face_value, shown.deadwood))


@dataclass(frozen=True, kw_only=True)
class Showdown(Scoring):
    """Only a knock scores."""

    gin_bonus: int
    undercut_bonus: int
    is_doubled: bool = False
    """Whether the points are doubled because the upcard was a spade."""

    lowest_wins = False
    shows_after = "knock"

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        owed = list(self._owed(table.knock, self.showdown(table, hands))) if table.knock else []
        yield from owed
        yield from doubling(owed, "spade") if self.is_doubled else ()

    def best_held(self, cards: Cards) -> tuple[tuple[Cards, ...], int]:
        return least(cards)

    def showdown(self, table: Table, hands: tuple[Cards, ...]) -> tuple[Shown, ...]:
        if not (knock := table.knock):
            return ()
        melded = mask_of(card for meld in knock.melds for card in meld)
        own = Shown(knock.melds, (), cards_of(mask_of(hands[knock.seat]) & ~melded))
        open_melds = self._open_to_lay_offs(own)
        return tuple(
            own if seat == knock.seat else _at_its_best(cards, open_melds)
            for seat, cards in enumerate(hands)
        )

    @abstractmethod
    def _owed(self, knock: Action, shown: tuple[Shown, ...]) -> Iterator[Tally]: ...

    def _open_to_lay_offs(self, knocker: Shown) -> tuple[Cards, ...]:
        return ()


class LowestCollects(Showdown):
    """The lowest count collects the difference from everyone. A tie goes to the knocker."""

    def _owed(self, knock: Action, shown: tuple[Shown, ...]) -> Iterator[Tally]:
        knocker = knock.seat
        clockwise = [*range(knocker, len(shown)), *range(knocker)]
        winner = min(clockwise, key=lambda seat: deadwood_count(shown[seat]))
        for loser in (seat for seat in clockwise if seat != winner):
            owed = list(_difference(winner, shown[winner], shown[loser]))
            if loser == knocker:
                owed.append(Tally(winner, self.undercut_bonus, "undercut", None))
            elif not shown[knocker].deadwood:
                owed.append(Tally(winner, self.gin_bonus, "gin", None))
            yield from owed
            yield from (tally._replace(seat=loser, points=-tally.points) for tally in owed)


@dataclass(frozen=True, kw_only=True)
class GinScoring(Showdown):
    """The defender lays off, except against gin, and wins a tie."""

    big_gin_bonus: int | None = None
    """For a knock that throws no card. With None there is no such knock."""

    def objections(self, seats: int, finish: Finish, show: Show | None) -> Iterator[str]:
        yield from super().objections(seats, finish, show)
        if seats != 2:
            yield "GinScoring is for a knocker and one defender"

    def _owed(self, knock: Action, shown: tuple[Shown, ...]) -> Iterator[Tally]:
        knocker, defender = knock.seat, 1 - knock.seat
        ours, theirs = shown[knocker], shown[defender]
        if ours.deadwood and deadwood_count(theirs) <= deadwood_count(ours):
            yield from _difference(defender, theirs, ours)
            yield Tally(defender, self.undercut_bonus, "undercut", None)
        else:
            yield from _difference(knocker, ours, theirs)
            if isinstance(knock, BigGinShown):
                yield Tally(knocker, self.big_gin_bonus or 0, "big_gin", None)
            elif not ours.deadwood:
                yield Tally(knocker, self.gin_bonus, "gin", None)

    def _open_to_lay_offs(self, knocker: Shown) -> tuple[Cards, ...]:
        return knocker.melds if knocker.deadwood else ()


def _at_its_best(cards: Cards, open_melds: tuple[Cards, ...]) -> Shown:
    """Melds and lay-offs are chosen together: it may pay to break a set."""
    hand = mask_of(cards)
    melds = melds_of(hand)
    lay_offs = [
        mask_of(group)
        for meld in open_melds
        for group in _ACES_LOW.lay_offs(_ACES_LOW.arrange(meld), cards)
    ]
    best = best_arrangements(melds + lay_offs)[0]
    own = [group for group in best.groups if group in melds]
    return Shown(
        tuple(map(cards_of, own)), cards_of(best.used - sum(own)), cards_of(hand - best.used)
    )


def _difference(seat: int, low: Shown, high: Shown) -> Iterator[Tally]:
    for shown, sign in ((high, +1), (low, -1)):
        yield from (Tally(seat, sign * face_value(x), "deadwood", x) for x in shown.deadwood)
