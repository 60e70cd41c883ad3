"""Finds the best melds to go down with, where they must meet a minimum and a card must be kept.

The best melds let the turn get rid of the most cards. So the search covers everything that the turn
will table. For each new meld, it asks which part could be laid when going down.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Final, NamedTuple

from rummy_game.cards import JOKER, SUITS, Card, Cards, in_order, of_rank, without
from rummy_game.melds import TableMeld, read_jokers
from rummy_game.rules.melding import Melding
from rummy_game.rules.packing import Group, Search
from rummy_game.rules.scoring import Scoring
from rummy_game.rules.sets import SHORTEST_SET
from rummy_game.rules.wilds import most_wild

# With two jokers at most, a longer run can be split in two, if the shortest run is three cards.
_LONGEST_NEEDED: Final = 7


def worth(meld: TableMeld, scoring: Scoring) -> int:
    """A joker is worth the card that it stands for."""
    return sum([scoring.value(due[0] + SUITS[0]) for due in meld.stands_for])


def freeing_cards(meld: TableMeld) -> Iterator[Cards]:
    """The cards that free a joker from `meld`.

    In a run, that is the card it stands for. In a set of three, it is both the missing cards.
    """
    if meld.kind == "run":
        yield from ((x,) for card, x in zip(meld.cards, meld.stands_for, strict=True) if card != x)
    elif len(meld.cards) == SHORTEST_SET and JOKER in meld.cards:
        yield without(of_rank(meld.cards[0][0]), meld.cards[:-1])


class _Part(NamedTuple):
    """What a group adds to the first meld."""

    cards: Cards = ()
    points: int = 0


class _Ending(NamedTuple):
    """The best that can be done with some of the hand."""

    gain: int
    groups: tuple[int, ...]
    kept: int


@dataclass(frozen=True)
class FirstMeld:
    melding: Melding
    scoring: Scoring
    minimum: int

    def best(
        self, cards: Cards, table: Sequence[TableMeld], using: Card | None = None
    ) -> tuple[Cards, ...] | None:
        melds = list(self.melding.melds_in(cards, self._longest))
        meldable = {card for meld in melds for card in meld}
        most = sum(self.scoring.value(card) for card in cards if card in meldable)
        if not melds or most < self.minimum or (using and using not in meldable):
            return None
        swaps = [
            (meld, x) for meld in table for x in freeing_cards(meld) if set(cards).issuperset(x)
        ]
        best: tuple[int, tuple[Cards, ...]] | None = None
        for made in (x for count in range(3) for x in combinations(swaps, count)):
            given = sum((each for _, each in made), ())
            if all(given.count(card) <= cards.count(card) for card in given):
                hand = in_order((*without(cards, given), *[JOKER] * len(made)))
                full = [meld for meld, _ in made if meld.kind == "set"]
                open_melds = [meld for meld in table if meld not in full]
                found = self._search(hand, len(made), open_melds, using, None if made else melds)
                best = found if found and (not best or found[0] < best[0]) else best
                if not best or best[0] == 1:
                    break
        return best and best[1]

    @property
    def _longest(self) -> int:
        return _LONGEST_NEEDED + 2 * (self.melding.shortest_run - SHORTEST_SET)

    def _search(
        self,
        hand: Cards,
        freed: int,
        table: list[TableMeld],
        using: Card | None,
        melds: list[Cards] | None,
    ) -> tuple[int, tuple[Cards, ...]] | None:
        """The number of cards left, and the first melds.

        `freed` of the jokers in `hand` come from swaps, so they cannot be used to go down.
        """
        ways = [(Group(x, m.id), _Part()) for m in table for x in self.melding.lay_offs(m, hand)]
        for cards in melds or self.melding.melds_in(hand):
            ways += self._ways_to_lay(cards, hand.count(JOKER), freed)
        search = Search(hand, [group for group, _ in ways], self.scoring.value)

        @cache
        def best(
            left: int, short: int, jokers: int, owed: Card | None, must_keep: bool
        ) -> _Ending | None:
            if search.is_spent(left):
                return None if short or owed or must_keep else _Ending(0, (), 0)
            found = None
            for rest, gain, chosen in search.steps(left):
                cards, points = ways[chosen[0]][1] if chosen else _Part()
                if (spare := jokers - cards.count(JOKER)) < 0:
                    continue
                due = None if owed in cards else owed
                then = best(rest, max(short - points, 0), spare, due, must_keep and bool(chosen))
                if then and (not found or gain + then.gain > found.gain):
                    found = _Ending(
                        gain + then.gain, chosen + then.groups, then.kept + (not chosen)
                    )
                    if found.kept == must_keep:
                        break
            return found

        own = hand.count(JOKER) - freed
        if not (found := best(search.start, max(self.minimum, 1), own, using, not search.stranded)):
            return None
        parts = (ways[number][1].cards for number in found.groups)
        return found.kept + search.stranded, tuple(filter(None, parts))

    def _ways_to_lay(self, cards: Cards, jokers: int, freed: int) -> Iterator[tuple[Group, _Part]]:
        whole = _read(cards)
        if not (freed and JOKER in cards):
            yield Group(cards), _Part(cards, worth(whole, self.scoring))
        else:
            yield from ((Group(cards), part) for part in self._parts(whole))
        # A short meld can take a second joker once it is on the table.
        if jokers > 1 and cards.count(JOKER) == most_wild(len(cards) + 1) == 1:
            for grown in self.melding.placings(whole, (JOKER,)).values():
                yield from ((Group(grown.cards), part) for part in self._parts(grown))

    def _parts(self, whole: TableMeld) -> Iterator[_Part]:
        """Each stretch of `whole` that is a legal new meld, bounded by jokers or its ends."""
        yield _Part()
        cards = whole.cards
        shortest = self.melding.shortest_run if whole.kind == "run" else SHORTEST_SET
        places = [place for place, card in enumerate(cards) if card == JOKER]
        for start in (0, *(place + 1 for place in places)):
            for end in (*places, len(cards)):
                part = cards[start:end]
                if len(part) >= shortest and part.count(JOKER) <= most_wild(len(part)):
                    yield _Part(part, worth(_read(part), self.scoring))


def _read(cards: Cards) -> TableMeld:
    """Read cards that are already known to be a new meld, and in order."""
    one, other, *_ = (card for card in cards if card != JOKER)
    if one[0] == other[0]:
        return TableMeld(0, "set", cards, read_jokers("set", cards))
    return TableMeld(0, "run", cards, read_jokers("run", cards))
