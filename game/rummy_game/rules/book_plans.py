"""Plans a whole hand into melds of one rank, either to go down or to empty the hand.

Suits mean nothing here, so the search is over how many cards of each rank go where.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Final, NamedTuple, TypeAlias

from rummy_game.cards import Card, Cards
from rummy_game.melds import TableMeld
from rummy_game.rules.books import (
    MOST_WILD,
    RED_THREES,
    THREES,
    Books,
    Needs,
    RankMelding,
    Size,
    books_in,
    rank_of,
    size_of,
)

KEPT: Final = 2
"""How many cards a player must keep, unless the side may go out."""

# Six wild cards are enough to meet the highest minimum, even with the cheapest pairs.
_WILDS_TO_GO_DOWN: Final = 6


class Laying(NamedTuple):
    """Cards for one meld."""

    cards: Cards
    onto: int | None
    makes: Books


class _Use(NamedTuple):
    """One way to play a rank's cards. The first piece goes on the side's open meld, if any."""

    pieces: tuple[Size, ...]
    makes: tuple[Books, ...]
    naturals: int
    wilds: int
    bonus: int


class _State(NamedTuple):
    wilds: int
    left: int
    """Natural cards left in hand, capped at `KEPT`. The books are capped at the number needed."""
    clean: int
    dirty: int


_Uses: TypeAlias = tuple[tuple[str, _Use], ...]


class Planner(NamedTuple):
    melding: RankMelding
    value: Callable[[Card], int]
    needs: Needs | None
    """The books needed before a play may leave fewer than two cards. None if no play may."""
    melds: tuple[TableMeld, ...]
    """The side's melds."""
    has_a_foot: bool
    """With a foot to come, emptying the hand is not going out, so black threes cannot be melded."""


@lru_cache(maxsize=512)
def way_out(planner: Planner, cards: Cards) -> tuple[Laying, ...] | None:
    """The highest-scoring plays that leave at most one card, in a legal order."""
    melding, _, needs, melds, _ = planner
    naturals, wilds = melding.sort(cards)
    opened = {rank_of(meld): meld for meld in melds if melding.is_open(meld)}
    if not needs or sum(len(x) == 1 and rank not in opened for rank, x in naturals.items()) > 1:
        return None
    found = _search(planner, naturals, opened, len(wilds), most_left=1)
    for state in sorted(found, key=lambda state: (-found[state][0], -state.wilds)):
        is_all = state.left + len(wilds) - state.wilds <= 1
        if is_all and needs.are_met_by(Books(state.clean, state.dirty)):
            layings = _in_order(_layings(found[state][1], naturals, wilds, opened))
            if not melds or _keeps_enough(needs, books_in(melds), layings, len(cards)):
                return layings
    return None


@lru_cache(maxsize=512)
def going_down(
    planner: Planner, cards: Cards, minimum: int, top: Card | None = None, more: int = 0
) -> tuple[Cards, ...] | None:
    """First melds with the fewest wild cards, and then the most points.

    `top` is a discard that must be melded with two of `cards`. Taking it brings `more` other cards
    into the hand.
    """
    melding, value, needs, *_ = planner
    naturals, wilds = melding.sort(cards)
    kept = more + len(naturals.pop(THREES, ()))
    if top:
        naturals[top[0]] = (top, *naturals.get(top[0], ()))
    found = _search(planner, naturals, {}, min(len(wilds), _WILDS_TO_GO_DOWN), KEPT, top)
    for state in sorted(found, key=lambda state: (state.wilds, -found[state][0])):
        melds = tuple(x.cards for x in _layings(found[state][1], naturals, wilds, {}))
        may_be_few = needs is not None and needs.are_met_by(Books(state.clean, state.dirty))
        keeps_enough = may_be_few or kept + state.left + len(wilds) - state.wilds >= KEPT
        if melds and keeps_enough and sum(value(x) for meld in melds for x in meld) >= minimum:
            return melds
    return None


def going_down_to_go_out(planner: Planner, cards: Cards, taken: Cards) -> tuple[Cards, ...]:
    """First melds for taking the pile, as a step towards going out with the `taken` cards.

    Only the top taken card may be in these melds, so they are as much of the way out as it allows.
    """
    melding, top = planner.melding, taken[-1]
    naturals, wilds = melding.sort(cards)
    naturals[top[0]] = (top, *naturals.get(top[0], ()))
    melds = []
    for laying in way_out(planner, cards + taken) or ():
        rank, size = laying.cards[0][0], size_of(melding.arrange(laying.cards))
        alike = naturals.get(rank, ())[: size.naturals]
        counts = range(min(size.wilds, len(wilds)), -1, -1)
        wild = next((x for x in counts if not melding.flaw(rank, Size(len(alike), x))), None)
        if wild is not None and (rank != THREES or RED_THREES.issuperset(taken[:-1])):
            melds.append(alike + wilds[:wild])
            is_whole = len(melds[-1]) == size.cards
            naturals[rank], wilds = naturals[rank][len(alike) :] if is_whole else (), wilds[wild:]
    return tuple(melds)


def splits(melding: RankMelding, cards: Cards) -> Iterator[tuple[Cards, ...]]:
    """Each way to make new melds of all the cards, treating wild cards as interchangeable."""
    naturals, wilds = melding.sort(cards)
    ranks = list(naturals)

    @cache
    def whole_uses(place: int, wilds_left: int) -> list[_Use]:
        """The uses of all a rank's cards that let the later ranks finish, best bonus first."""
        held, is_last = len(naturals[ranks[place]]), place == len(ranks) - 1
        uses = [
            use
            for use in _every_use(melding, ranks[place] == THREES, held, Size())
            if use.naturals == held and (rest := wilds_left - use.wilds) >= 0
            if (rest == 0 if is_last else whole_uses(place + 1, rest))
        ]
        return sorted(uses, key=lambda use: -use.bonus)

    def ways(place: int, wilds_left: int) -> Iterator[_Uses]:
        if place == len(ranks):
            yield ()
            return
        for use in whole_uses(place, wilds_left):
            yield from (((ranks[place], use), *x) for x in ways(place + 1, wilds_left - use.wilds))

    seen = set[tuple[tuple[str, Size], ...]]()
    for uses in ways(0, len(wilds)) if ranks and RED_THREES.isdisjoint(cards) else ():
        key = tuple(sorted((rank, piece) for rank, use in uses for piece in use.pieces))
        if key not in seen:
            seen.add(key)
            yield tuple(x.cards for x in _layings(uses, naturals, wilds, {}))


def _search(
    planner: Planner,
    naturals: Mapping[str, Cards],
    opened: Mapping[str, TableMeld],
    wilds: int,
    most_left: int,
    top: Card | None = None,
) -> dict[_State, tuple[int, _Uses]]:
    """The points and the uses of the best way to each state."""
    needs, has = planner.needs or Needs(), books_in(planner.melds)
    clean, dirty = max(needs.books, needs.clean), max(needs.books, needs.dirty)
    found = {_State(0, 0, min(has.clean, clean), min(has.dirty, dirty)): (0, _Uses())}
    for rank in {**naturals, **opened}:
        held, start = naturals.get(rank, ()), size_of(opened[rank]) if rank in opened else Size()
        before, found = found, {}
        for use in _uses(planner.melding, rank == THREES, len(held), start):
            is_due = top is not None and rank == top[0]
            if use.wilds > wilds or (is_due and not (use.pieces and use.pieces[0].naturals > 2)):
                continue
            if rank == THREES and use.pieces and planner.has_a_foot:
                continue
            points = use.bonus + sum(map(planner.value, held[: use.naturals]))
            cleaner, dirtier = (sum(each[kind] for each in use.makes) for kind in (0, 1))
            for (used, left, clean_now, dirty_now), (total, uses) in before.items():
                left_now = min(left + len(held) - use.naturals, KEPT)
                if used + use.wilds > wilds or left_now > most_left:
                    continue
                books = min(clean_now + cleaner, clean), min(dirty_now + dirtier, dirty)
                state = _State(used + use.wilds, left_now, *books)
                if state not in found or found[state][0] < total + points:
                    found[state] = total + points, (*uses, (rank, use))
    return found


@cache
def _uses(melding: RankMelding, is_threes: bool, held: int, start: Size) -> list[_Use]:
    """The uses of a rank, keeping one for each outcome that the search tells apart."""
    best: dict[tuple[int, ...], _Use] = {}
    for use in _every_use(melding, is_threes, held, start):
        books = (sum(each[kind] for each in use.makes) for kind in (0, 1))
        best.setdefault((use.wilds, min(held - use.naturals, KEPT), *books), use)
    return list(best.values())


def _every_use(melding: RankMelding, is_threes: bool, held: int, start: Size) -> Iterator[_Use]:
    for naturals in range(held, -1, -1):
        for wilds in range(MOST_WILD + 1):
            size = start.plus(piece := Size(naturals, wilds))
            if not piece.cards or melding.flaw(THREES if is_threes else "", size):
                continue
            new_book = None if start.book else size.book
            makes = Books(new_book == "clean", new_book == "dirty")
            then = [_Use((), (), 0, 0, 0)]
            if melding.closes_books and new_book:
                then = _uses(melding, is_threes, held - naturals, Size())
            for rest in then:
                sums = naturals + rest.naturals, wilds + rest.wilds
                bonus = size.bonus - start.bonus + rest.bonus
                yield _Use((piece, *rest.pieces), (makes, *rest.makes), *sums, bonus)
    yield _Use((), (), 0, 0, 0)


def _layings(
    uses: _Uses, naturals: Mapping[str, Cards], wilds: Cards, opened: Mapping[str, TableMeld]
) -> list[Laying]:
    found = []
    for rank, use in uses:
        held, onto = naturals.get(rank, ()), opened[rank].id if rank in opened else None
        for piece, makes in zip(use.pieces, use.makes, strict=True):
            found.append(Laying(held[: piece.naturals] + wilds[: piece.wilds], onto, makes))
            held, wilds, onto = held[piece.naturals :], wilds[piece.wilds :], None
    return found


def _in_order(layings: list[Laying]) -> tuple[Laying, ...]:
    """Order the plays so that the hand keeps enough cards until the books are made.

    Plays that make books come first, with the longest last among them. Black threes come last.
    """
    return tuple(
        sorted(layings, key=lambda x: (x.cards[0][0] == THREES, not any(x.makes), len(x.cards)))
    )


def _keeps_enough(needs: Needs, has: Books, layings: tuple[Laying, ...], held: int) -> bool:
    for cards, _, makes in layings:
        held, has = held - len(cards), Books(has.clean + makes.clean, has.dirty + makes.dirty)
        if held < KEPT and not needs.are_met_by(has):
            return False
    return True
