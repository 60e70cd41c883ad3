"""Melding with jokers: sets of any suits, runs of four or more."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Final

from rummy_game.cards import JOKER, RANKS, Card, Cards, in_order, rank, spell, suit
from rummy_game.events import End, MeldKind
from rummy_game.refusals import Refusal
from rummy_game.rules.melding import LADDERS, Melding, misfit
from rummy_game.table import TableMeld

SET: Final = 3
RUN: Final = 4


def most_jokers(length: int) -> int:
    """In a new meld: fewer than half."""
    return (length - 1) // 2


def place_of(run: Cards) -> tuple[Cards, int]:
    """A run's ladder, and the rung on which it starts. An ace would not tell which."""
    index, card = next((i, card) for i, card in enumerate(run) if card != JOKER and card[0] != "A")
    return LADDERS[suit(card)], rank(card) - 1 - index


def stands_for(run: Cards) -> Cards:
    """The run as it would be with no jokers."""
    ladder, start = place_of(run)
    return ladder[start : start + len(run)] if start >= 0 else ()


@dataclass(frozen=True)
class WildMelding(Melding):
    def arrange(self, cards: Cards) -> tuple[MeldKind, Cards]:
        if len(cards) >= SET and cards.count(JOKER) > most_jokers(len(cards)):
            raise Refusal("invalid_meld", "Jokers must be fewer than half of a new meld.")
        if len(cards) >= SET and _of_one_rank(cards):
            return "set", in_order(cards)
        if RUN <= len(cards) <= len(RANKS):
            orders = (cards, cards[::-1]) if JOKER in cards else (self._as_run(cards),)
            for run in orders:
                if run and _reads_as_a_run(run):
                    return "run", run
        raise Refusal(
            "invalid_meld",
            f"{spell(cards)} is neither a set (three or more of a rank) nor a run (four or more "
            "of a suit, in a row). Name a run with a joker in order.",
        )

    def extend(self, meld: TableMeld, cards: Cards, end: End | None = None) -> Cards:
        if cards and meld.kind == "set" and _of_one_rank(meld.cards + cards):
            return in_order(meld.cards + cards)
        runs = list(_extensions(meld.cards, cards)) if cards and meld.kind == "run" else []
        if not runs:
            raise misfit(meld, cards)
        return _placed(meld.cards, runs, end) if JOKER in cards else runs[0]

    def lay_offs(self, meld: TableMeld, cards: Collection[Card]) -> Iterator[Cards]:
        """Single cards only. Any larger lay-off can be made from these, one at a time."""
        if meld.kind == "set":
            fitting = {card for card in cards if card == JOKER or card[0] == meld.cards[0][0]}
        elif len(meld.cards) < len(RANKS):
            ladder, start = place_of(meld.cards)
            stop = start + len(meld.cards)
            fitting = {JOKER, *ladder[max(start - 1, 0) : start], *ladder[stop : stop + 1]}
        else:
            return
        yield from ((card,) for card in in_order(fitting) if card in cards)

    def ends(self, meld: TableMeld, cards: Cards) -> tuple[End | None, ...]:
        is_a_choice = JOKER in cards and meld.kind == "run"
        if is_a_choice and len(list(_extensions(meld.cards, cards))) > 1:
            return "low", "high"
        return (None,)


def _of_one_rank(cards: Cards) -> bool:
    return len({card[0] for card in cards if card != JOKER}) == 1


def _reads_as_a_run(cards: Cards) -> bool:
    natural = stands_for(cards)
    return len(natural) == len(cards) and all(
        card in (JOKER, due) for card, due in zip(cards, natural, strict=True)
    )


def _extensions(run: Cards, cards: Cards) -> Iterator[Cards]:
    """Each way to add all of `cards` to the ends, from the highest placing to the lowest."""
    ladder, start = place_of(run)
    naturals, stop = [card for card in cards if card != JOKER], start + len(run)
    if len(run) + len(cards) > len(RANKS) or len(set(naturals)) < len(naturals):
        return
    for down in range(min(start, len(cards)) + 1):
        below, above = ladder[start - down : start], ladder[stop : stop + len(cards) - down]
        if len(below + above) == len(cards) and set(naturals) <= {*below, *above}:
            low, high = (
                [card if card in naturals else JOKER for card in x] for x in (below, above)
            )
            yield (*low, *run, *high)


def _placed(run: Cards, extensions: list[Cards], end: End | None) -> Cards:
    """The one among `extensions` whose joker lies at the `end` that the player named."""
    if end is None:
        if len(extensions) > 1:
            raise Refusal("invalid_lay_off", "The joker fits both ends. Send `end`: low or high.")
        return extensions[0]
    result = extensions[-1 if end == "low" else 0]
    below = place_of(run)[1] - place_of(result)[1]
    added = result[:below] if end == "low" else result[below + len(run) :]
    if JOKER not in added:
        raise Refusal("invalid_lay_off", f"There is no room for the joker at the {end} end.")
    return result
