"""Every way to lay some cards as melds, where melds may be broken up and laid anew."""

from collections.abc import Iterator
from typing import TypeAlias

from rummy_game.cards import Cards
from rummy_game.rules.melding import Melding

Arrangement: TypeAlias = tuple[Cards, ...]


def arrangements(melding: Melding, needed: Cards, spare: Cards = ()) -> Iterator[Arrangement]:
    """Each set of melds that holds all the `needed` cards, and any of the `spare` ones.

    No card may come twice, or be wild. The needed cards are placed first, so that the search ends
    at once if one of them fits nothing.
    """
    bit = {card: 1 << place for place, card in enumerate(needed + spare)}
    by_first_card: dict[int, list[tuple[int, Cards]]] = {}
    for meld in melding.melds_in(bit):
        mask = sum(bit[card] for card in meld)
        by_first_card.setdefault(mask & -mask, []).append((mask, meld))

    def placings(left: int) -> Iterator[Arrangement]:
        if not left:
            yield ()
            return
        first = left & -left
        for mask, meld in by_first_card.get(first, ()):
            if mask & left == mask:
                yield from ((meld, *rest) for rest in placings(left ^ mask))
        if first.bit_length() > len(needed):
            yield from placings(left ^ first)

    return placings((1 << len(bit)) - 1)
