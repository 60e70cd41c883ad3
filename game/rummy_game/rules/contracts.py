"""Contracts: whether melds meet one, and whether a hand can."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, permutations
from typing import NamedTuple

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
    """One way to meet the contract, if there is any. It spends few jokers."""
    suits = {suit(card) for card in cards if card != JOKER}
    if contract.uses_every_card and len(suits) > contract.runs:
        return None
    # A card is worth sparing only if another meld might want it.
    spare = not (contract.uses_every_card and len(suits) == contract.runs)
    runs = sorted(_runs_in(cards, spare), key=_Run.cost) if contract.runs else []
    return _complete(contract, Counter(cards), runs, ())


class _Run(NamedTuple):
    cards: Cards
    jokers: int
    naturals: Cards

    def cost(self) -> tuple[int, int]:
        return self.jokers, len(self.cards)


def _runs_in(cards: Cards, spare: bool) -> Iterator[_Run]:
    """With `spare`, also those in which a joker stands in for a card that is held."""
    held, jokers = set(cards), cards.count(JOKER)
    for ladder in LADDERS.values():
        for start in range(len(ladder) - RUN + 1):
            present: list[Card] = []
            for length, card in enumerate(ladder[start : start + len(RANKS)], 1):
                present += [card] * (card in held)
                missing = length - len(present)
                if missing > jokers:
                    break
                room = min(jokers, most_jokers(length)) - missing if length >= RUN else -1
                for spared in range((room if spare else min(room, 0)) + 1):
                    for naturals in combinations(present, len(present) - spared):
                        rungs = ladder[start : start + length]
                        run = tuple([each if each in naturals else JOKER for each in rungs])
                        yield _Run(run, missing + spared, naturals)


def _complete(
    contract: Contract, left: Counter[Card], runs: list[_Run], chosen: tuple[Cards, ...]
) -> tuple[Cards, ...] | None:
    """`runs` are those that can still be made from what is `left`."""
    if len(chosen) == contract.runs:
        sets = _sets_in(tuple(left.elements()), contract.sets)
        is_met = sets is not None and not (contract.uses_every_card and left.total())
        return (*sets, *chosen) if sets is not None and is_met else None
    naturals = [card for card in left if card != JOKER]
    for index, run in enumerate(runs):
        if contract.uses_every_card and naturals[0] not in run.naturals:
            continue
        if join_end_to_end(together := (*chosen, run.cards)):
            continue
        rest = left - Counter(run.cards)
        if contract.uses_every_card and _suits(rest) > contract.runs - len(together):
            continue
        # Order is free, so a later run need not look back. Covering every card fixes the order.
        others = (
            []
            if len(together) == contract.runs
            else runs[0 if contract.uses_every_card else index :]
        )
        gone, jokers = {card for card in naturals if card not in rest}, rest[JOKER]
        possible = [
            each for each in others if each.jokers <= jokers and gone.isdisjoint(each.naturals)
        ]
        if found := _complete(contract, rest, possible, together):
            return found
    return None


def _suits(cards: Counter[Card]) -> int:
    return len({suit(card) for card in cards if card != JOKER})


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
