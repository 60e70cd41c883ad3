"""A seat's view as a vector of numbers. Seats are counted clockwise from the one that looks."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Final, get_args

import numpy as np
from numpy.typing import NDArray

from rummy_env.actions import ACTIONS, CARDS, FIRST_PART
from rummy_game import View
from rummy_game.cards import Card
from rummy_game.events import Phase

LARGEST: Final = 2**24
"""No number is further from zero. A float32 is exact up to here."""

_PLACE: Final = {card: place for place, card in enumerate(CARDS)}
_PHASES: Final = get_args(get_args(Phase)[0])
_ONE_HOT: Final = {now: [each == now for each in _PHASES] for now in (*_PHASES, None)}
_TABLE_NUMBERS: Final = 7
_SEAT_NUMBERS: Final = 13
_MELD_NUMBERS: Final = 5


class Observer:
    def __init__(self, first: View) -> None:
        """`first` is any view of a game with the same rules and seats."""
        rules, seats, cards = first.rules, len(first.table.seats), len(CARDS)
        most_melds = 0 if rules.knocks or rules.declares else len(rules.pack) // 3
        sizes = {
            **dict.fromkeys(("hand", "top", "pile", "depth", "wilds", "cut"), cards),
            **dict.fromkeys(("picked_up", "thrown", "melded"), seats * cards),
            "phase": len(_PHASES),
            "table": _TABLE_NUMBERS,
            "seats": seats * _SEAT_NUMBERS,
            "melds": most_melds * _MELD_NUMBERS,
            "chosen": len(ACTIONS) - FIRST_PART,
        }
        self._start = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
        self.layout = {x: slice(self._start[x], self._start[x] + sizes[x]) for x in sizes}
        self.size = sum(sizes.values())
        self._zeros = array("f", bytes(4 * self.size))

    def observe(self, view: View, chosen: Sequence[int]) -> NDArray[np.float32]:
        """`chosen` are the actions so far of a move that takes several."""
        out, table, start = self._zeros[:], view.table, self._start
        count = len(table.seats)
        piles: list[tuple[int, Iterable[Card]]] = [(start["hand"], view.cards)]
        if wilds := view.rules.melding.wilds:
            piles += [(start["wilds"], wilds), (start["cut"], table.cut.split())]
        for place, seat in enumerate(table.seats[view.seat :] + table.seats[: view.seat]):
            plane = place * len(CARDS)
            piles += [
                (start["picked_up"] + plane, seat.picked_up),
                (start["thrown"] + plane, {*seat.thrown}),
            ]
            if seat.red_threes:
                piles.append((start["melded"] + plane, seat.red_threes))
        numbers = [*_ONE_HOT[table.now.phase], *_of_the_table(view)]
        for place in range(count):
            numbers += _of_a_seat(view, (view.seat + place) % count)
        for meld, credit in zip(table.melds, table.credits, strict=True):
            owner = (credit.owner - view.seat) % count
            piles.append((start["melded"] + owner * len(CARDS), meld.cards))
            lowest = _PLACE[meld.stands_for[0]]
            numbers += (owner, meld.kind == "run", lowest, len(meld.cards), len(meld.stand_ins))
        out[start["phase"] : start["phase"] + len(numbers)] = array("f", numbers)
        for first, cards in piles:
            for card in cards:
                out[first + _PLACE[card]] += 1
        pile, depths, depth = start["pile"], start["depth"], len(table.discard_pile)
        for place in map(_PLACE.__getitem__, table.discard_pile):
            out[pile + place] += 1
            out[depths + place] = depth
            depth -= 1
        if table.discard_pile:
            out[start["top"] + place] = 1
        for action in chosen:
            out[start["chosen"] + action - FIRST_PART] += 1
        return np.frombuffer(out, np.float32)


def _of_the_table(view: View) -> tuple[int, ...]:
    table = view.table
    return (
        table.hand,
        table.stock_count,
        table.turns_finished,
        table.reshuffles,
        table.hands_drawn,
        getattr(view.rules.way_out, "limit", 0),
        (1 + table.question.is_allowed) if table.question else 0,
    )


def _of_a_seat(view: View, number: int) -> tuple[int, ...]:
    table, seat = view.table, view.table.seats[number]
    return (
        seat.card_count,
        seat.foot_count,
        seat.score,
        seat.hand_points,
        seat.buys,
        seat.rejoins,
        seat.down_in_turn is not None,
        seat.dropped,
        seat.eliminated_in is not None,
        number == table.dealer,
        number == table.now.turn,
        number in table.now.to_act,
        number in table.side_of(view.seat),
    )
