"""Contracts: whether melds meet one, and whether a hand can."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, permutations

from msgspec import Struct

from rummy_game.cards import JOKER, RANKS, Card, Cards, suit, without
from rummy_game.rules.melding import LADDERS
from rummy_game.rules.wild import RUN, SET, most_jokers, place_of


class Contract(Struct, frozen=True):
    sets: int
    runs: int
    uses_every_card: bool = False

    def __str__(self) -> str:
        parts = ((self.sets, "set"), (self.runs, "run"))
        return " and ".join(f"{count} {name}{'s' * (count > 1)}" for count, name in parts if count)


def join_end_to_end(runs: Sequence[Cards]) -> bool:
    for low, high in permutations(runs, 2):
        (ladder, start), (other, other_start) = place_of(low), place_of(high)
        if ladder == other and start + len(low) == other_start:
            return True
    return False


def find_melds(contract: Contract, cards: Cards) -> tuple[Cards, ...] | None:
    """One way to meet the contract, if there is any.

    A joker may have to stand in for a held card that another meld needs. That is rare, and
    multiplies the runs to try, so it is tried last.
    """
    return _complete(contract, cards, (), spare=False) or (
        _complete(contract, cards, (), spare=True) if JOKER in cards else None
    )


def _complete(
    contract: Contract, left: Cards, runs: tuple[Cards, ...], *, spare: bool
) -> tuple[Cards, ...] | None:
    sets, wanted = _sets_in(left, contract.sets), contract.runs - len(runs)
    if sets is None or not wanted:
        return None if sets is None or (contract.uses_every_card and left) else (*sets, *runs)
    find = _runs_to_use_all if contract.uses_every_card else _short_runs
    for run in find(left, wanted, spare):
        if join_end_to_end(more := (*runs, run)):
            continue
        if found := _complete(contract, without(left, run), more, spare=spare):
            return found
    return None


def _short_runs(cards: Cards, wanted: int, spare: bool) -> Iterator[Cards]:
    """A run need be only long enough for its jokers, and one more to avoid meeting another."""
    held, jokers = set(cards), cards.count(JOKER)
    for length in range(RUN, max(2 * jokers + 2, RUN + 1) + 1):
        fewest = 0 if length <= RUN + 1 else most_jokers(length)
        for ladder in LADDERS.values():
            for start in range(len(ladder) - length + 1):
                yield from _filled(ladder[start : start + length], held, fewest, jokers, spare)


def _runs_to_use_all(cards: Cards, wanted: int, spare: bool) -> Iterator[Cards]:
    """Every card must go into some run, so only those through one card are tried."""
    jokers, naturals = cards.count(JOKER), [card for card in cards if card != JOKER]
    suits = Counter(map(suit, naturals))
    if not 0 < len(suits) <= wanted:
        return
    card = min(naturals, key=lambda each: suits[suit(each)])
    ladder, held, longest = LADDERS[suit(card)], set(cards), len(cards) - RUN * (wanted - 1)
    # With a run for each suit, this run must take all of its own.
    is_alone = len(suits) == wanted
    for length in range(longest if wanted == 1 else RUN, min(longest, len(RANKS)) + 1):
        for start in range(len(ladder) - length + 1):
            if card in (rungs := ladder[start : start + length]):
                for run in _filled(rungs, held, 0, jokers, spare and not is_alone):
                    if card in run and not (
                        is_alone and length - run.count(JOKER) < suits[suit(card)]
                    ):
                        yield run


def _filled(rungs: Cards, held: set[Card], fewest: int, most: int, spare: bool) -> Iterator[Cards]:
    """The runs on these rungs that hold from `fewest` to `most` jokers."""
    present = [card for card in rungs if card in held]
    missing = len(rungs) - len(present)
    most = min(most, most_jokers(len(rungs)), most if spare else missing)
    for jokers in range(max(fewest, missing), most + 1 if len(rungs) >= RUN else 0):
        for naturals in combinations(present, len(rungs) - jokers):
            yield tuple([card if card in naturals else JOKER for card in rungs])


def _sets_in(cards: Cards, count: int) -> tuple[Cards, ...] | None:
    """The shortest sets will do, and each of those holds one joker at most."""
    if not count:
        return ()
    jokers, by_rank = cards.count(JOKER), Counter(card[0] for card in cards if card != JOKER)
    ranks = [rank for rank, held in by_rank.most_common() if held + min(jokers, 1) >= SET]
    for chosen in combinations_with_replacement(ranks, count):
        short = {rank: max(0, SET * chosen.count(rank) - by_rank[rank]) for rank in chosen}
        if sum(short.values()) <= jokers and all(
            short[rank] <= chosen.count(rank) for rank in short
        ):
            sets = []
            for rank in chosen:
                wild = (JOKER,) * bool(short[rank])
                short[rank] -= len(wild)
                alike = [card for card in cards if card[0] == rank and card != JOKER]
                sets.append((*alike[: SET - len(wild)], *wild))
                cards = without(cards, sets[-1])
            return tuple(sets)
    return None
