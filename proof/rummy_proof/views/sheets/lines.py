"""Gathering the rules' tallies, which come one to a card, into a sheet's named lines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from rummy_game.cards import Cards, in_order, rank
from rummy_game.events import HandEnded
from rummy_game.moves.building import building_of
from rummy_game.rules.groups import pure_runs
from rummy_game.rules.scoring import Reason, Tally
from rummy_game.rules.showdown import GinScoring, deadwood_count
from rummy_game.rulesets import rules_at
from rummy_game.table import Table
from rummy_proof.views.sheets.shapes import SheetCards, SheetLine


class Reckoning:
    """One side's part of a sheet. `table` is as it stood just before the hand ended."""

    def __init__(
        self, table: Table, ended: HandEnded, side: tuple[int, ...], tallies: Iterable[Tally]
    ) -> None:
        self._table, self._ended, self._side = table, ended, side
        self._rules = rules_at(table)
        self._seat = table.seats[side[0]]
        is_shown = ended.showdown and self._seat.is_in_the_hand
        self._shown = ended.showdown[side[0]] if is_shown else None
        self._by_reason: dict[Reason, list[Tally]] = {}
        for tally in tallies:
            self._by_reason.setdefault(tally.reason, []).append(tally)

    def lines(self) -> list[SheetLine]:
        lines: list[SheetLine] = []
        for reason, alike in self._by_reason.items():
            lines += list(self._lines_for(reason, alike, so_far=sum(x.points for x in lines)))
        return lines

    def melds(self) -> tuple[SheetCards, ...]:
        melds = self._shown.melds if self._shown else ()
        return tuple(SheetCards("" if self._table.knock else self._kind(x), x) for x in melds)

    def unscored(self) -> tuple[SheetCards, ...]:
        return tuple(each for each in self._unscored() if each.cards)

    def _unscored(self) -> Iterator[SheetCards]:
        shown = self._shown
        if shown and self._table.knock:
            yield SheetCards("Laid off", shown.laid_off)
            label = f"Deadwood {deadwood_count(shown)}"
            yield SheetCards(label, shown.deadwood, self._values(shown.deadwood))
        elif shown and "deadwood" not in self._by_reason:
            yield SheetCards("Wild cards to spare", shown.deadwood)
        elif not shown and "held" not in self._by_reason and not self._seat.dropped:
            piles = (self._ended.cards_left, self._ended.feet_left)
            left = in_order(x for pile in piles if pile for seat in self._side for x in pile[seat])
            is_collected = self._ended.reason == "went_out" and not self._rules.arranges
            yield SheetCards("Left with", left, self._values(left) if is_collected else ())

    def _lines_for(self, reason: Reason, alike: list[Tally], so_far: int) -> Iterator[SheetLine]:
        points, label = sum(each.points for each in alike), self._label(reason, alike, so_far)
        cards = tuple(each.card for each in alike if each.card)
        if reason == "deadwood" and self._table.knock:
            yield SheetLine(label, points, working=self._differences())
        elif reason == "deadwood" and self._shown:
            # A loose wild card has no tally, but is shown with its value of 0.
            yield SheetLine(label, points, self._shown.deadwood, self._values(self._shown.deadwood))
        elif reason == "red_three":
            plain = sum(self._values(cards)) * (1 if points > 0 else -1)
            yield SheetLine(label, plain, cards, self._values(cards))
            if points != plain:
                yield SheetLine("Doubled for all four red threes", points - plain)
        elif cards:
            yield SheetLine(label, points, cards, tuple(abs(each.points) for each in alike))
        else:
            working = f"{len(alike)} × {abs(alike[0].points)}" if len(alike) > 1 else ""
            yield SheetLine(label, points, working=working)

    def _label(self, reason: Reason, alike: list[Tally], so_far: int) -> str:
        rules, then = self._rules, so_far + alike[0].points
        is_gin = isinstance(rules.scoring, GinScoring)
        match reason:
            case "tabled":
                return "Cards melded" if rules.builds_books else "Cards played"
            case "collected":
                return "Collected from the other hands"
            case "held":
                feet = self._ended.feet_left
                has_a_foot = feet and any(feet[seat] for seat in self._side)
                return "Left in hand and foot" if has_a_foot else "Left in hand"
            case "deadwood":
                return "Difference in counts" if self._table.knock else self._why_cards_count()
            case "gin":
                return "Gin bonus" if is_gin else "Knock with no deadwood"
            case "big_gin":
                return "Big Gin"
            case "undercut":
                return "Undercut bonus" if is_gin else "The knocker lost"
            case "rummy":
                return "Doubled, as the winner went out in one turn"
            case "spade":
                return "Doubled, as the upcard was a spade"
            case "dropped":
                return f"Dropped {'after' if self._seat.has_drawn else 'before'} a first draw"
            case "most":
                return f"{so_far} is capped at {then}"
            case "not_drawn":
                return f"{so_far} is halved to {then}, for having had no turn"
            case "least":
                return f"{so_far} is raised to the minimum of {then}"
            case "clean" | "dirty":
                return f"{reason.title()} {building_of(rules).book}{'s' * (len(alike) > 1)}"
            case "red_three":
                threes = "Red threes" if len(alike) > 1 else "Red three"
                return threes if alike[0].points > 0 else f"{threes}, with no meld down"
            case "went_out":
                return "Going out"
            case "concealed":
                return "Doubled for going out concealed"
            case "carried":
                return "Carried from drawn hands"
            case _:
                assert_never(reason)

    def _why_cards_count(self) -> str:
        melds = len(self._shown.melds) if self._shown else 0
        lacks = {0: "No pure run, so every card counts", 1: "No second run, so the rest count"}
        return lacks.get(melds, "Cards in no group")

    def _differences(self) -> str:
        """The lowest count collects from each of the others."""
        counts = list(map(deadwood_count, self._ended.showdown))
        own = counts.pop(self._side[0])
        if own > min(counts):
            return f"{min(counts)} − {own}"
        terms = [f"{count} − {own}" for count in counts]
        return " + ".join(f"({each})" for each in terms) if len(terms) > 1 else terms[0]

    def _kind(self, meld: Cards) -> str:
        if in_order(meld) in map(in_order, pure_runs(meld)):
            return "Pure run"
        ranks = [rank(card) for card in meld if card not in self._rules.melding.wilds]
        return "Set" if len(set(ranks)) < len(ranks) else "Run"

    def _values(self, cards: Cards) -> tuple[int, ...]:
        return tuple(map(self._rules.scoring.value, cards))


def bonus_lines(table: Table, winners: Sequence[int], seat: int) -> list[SheetLine]:
    """What the end of the game adds to a seat's total. A stopped game adds nothing."""
    finish = rules_at(table).finish
    box, game, shutout = finish.bonuses(table, winners, seat)
    won = f"{table.seats[seat].hands_won} × {finish.box_bonus}"
    lines = [
        SheetLine("Box bonus, for each hand won", box, working=won),
        SheetLine("Game bonus", game),
        SheetLine("Game bonus doubled, as the loser won no hand", shutout),
    ]
    return [line for line in lines if line.points and not table.stopped_by]
