"""The ways in which a seat could yet meld all its cards and one more, and how likely each is.

Cards are bits, as in `deadwood`. A layout's weight falls with each card that it still lacks.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from math import factorial, prod
from typing import Final

from rummy_game.cards import Cards
from rummy_game.rules.deadwood import bits_of, mask_of
from rummy_game.rules.melding import Melding

_MOST_LACKING: Final = 5
_CERTAIN: Final = 1 << 60


class Layouts:
    def __init__(self, melding: Melding, pack: Cards, own: int, unseen: int, odds: int) -> None:
        """`own` are the seat's cards and the one on offer: as many as a layout has.

        `odds` is the chance, in percent, that a card which is lacking comes in time.
        """
        self._weights = Counter[int]()
        """By the cards of `own` that they use, the summed weights of the layouts."""
        usable = [
            (meld, meld.bit_count(), lacking, share)
            for meld in _melds(melding, pack)
            if not meld & ~(own | unseen)
            and (lacking := (meld & unseen).bit_count()) <= _MOST_LACKING
            and (share := _share_of_orders(melding, pack, meld, meld & own))
        ]
        best: dict[int, int] = {}
        for layout, lacking, weight in _layouts(usable, own.bit_count(), 0, 0, _CERTAIN):
            in_time = weight * prod([odds] * lacking) // prod([100] * lacking)
            best[layout] = max(best.get(layout, 0), in_time)
        for layout, weight in best.items():
            self._weights[layout & own] += weight

    def promise(self, melded: int, gone: int) -> float:
        """The summed chances of the layouts that hold all of `melded`, and not the card `gone`."""
        kept = (x for used, x in self._weights.items() if used & (melded | gone) == melded)
        return sum(kept) / _CERTAIN


def _layouts(
    usable: list[tuple[int, int, int, int]], room: int, taken: int, lacking: int, weight: int
) -> Iterator[tuple[int, int, int]]:
    """Each way to fill `room` with melds that do not overlap: its cards, how many it lacks, and
    its weight."""
    for place, (meld, size, lacks, share) in enumerate(usable):
        whole = taken | meld, lacking + lacks, weight * share // 100
        if size == room:
            yield whole
        elif (left := room - size) >= 3:
            most = _MOST_LACKING - whole[1]
            rest = [
                x for x in usable[place + 1 :] if not x[0] & meld and x[1] <= left and x[2] <= most
            ]
            yield from _layouts(rest, left, *whole)


@cache
def _melds(melding: Melding, pack: Cards) -> list[int]:
    return [mask_of(meld) for meld in melding.melds_in(pack)]


@lru_cache(maxsize=1 << 16)
def _share_of_orders(melding: Melding, pack: Cards, meld: int, held: int) -> int:
    """A card can be taken only if it melds at once. This is the percentage of the orders in which
    the meld's other cards may come that allow it each time."""
    parts = [each for each in _melds(melding, pack) if each & meld == each]

    def orders(have: int) -> int:
        if have == meld:
            return 1
        coming = bits_of(meld & ~have)
        return sum(orders(have | x) for x in coming if any(p & ~have == x for p in parts))

    return 100 * orders(held) // factorial((meld & ~held).bit_count())
