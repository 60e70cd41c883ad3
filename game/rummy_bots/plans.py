"""How near a hand is to its contract, by a quick and greedy reckoning."""

from collections import Counter
from functools import lru_cache
from typing import Final, NamedTuple

from rummy_game.cards import SUITS, Card, Cards, ladders_of, without
from rummy_game.moves.going_down import MeetContract
from rummy_game.rules import View
from rummy_game.rules.contracts import Contract
from rummy_game.rules.melding import Melding
from rummy_game.rules.sets import SHORTEST_SET

# The middle of a suit comes first, so that of equal windows the one with room to move is chosen.
_STARTS: Final = sorted(
    ((suit, start) for suit in range(4) for start in range(11)), key=lambda at: abs(at[1] - 4.4)
)


class Plan(NamedTuple):
    missing: int
    """How many cards are still needed, after using the wild cards in the hand."""
    spare: Cards
    """Cards that the plan has no use for. Never a wild one."""


def contract_of(view: View) -> Contract:
    going_down = view.rules.move(MeetContract)
    assert going_down is not None
    return going_down.contract(view.table)


def plan_for(view: View, cards: Cards) -> Plan:
    after_a_draw = view.rules.hand_size(view.table.hand_as_played) + 1
    return _plan(contract_of(view), view.rules.melding, cards, max(len(cards), after_a_draw))


@lru_cache(maxsize=1024)
def _plan(contract: Contract, melding: Melding, cards: Cards, held: int) -> Plan:
    left = tuple(card for card in cards if card not in melding.wilds)
    missing, edges = len(left) - len(cards), 0
    bits, ladders = _bits(melding.ranks), ladders_of(melding.ranks)
    for length in _run_lengths(contract, melding, held):
        rungs = sum({bits[card] for card in left})
        _, suit, start = max(
            (
                ((rungs & window).bit_count(), suit, start)
                for window, ends, suit, start in _windows(length, melding)
                if not ends & edges
            ),
            key=lambda found: found[0],
        )
        have = [card for card in ladders[SUITS[suit]][start : start + length] if card in left]
        left, missing = without(left, have), missing + length - len(have)
        # No later run may start just above this one, or end just below it.
        edges |= (1 << 16 * suit + start + length) | (1 << 16 * suit + start) << 64
    for _ in range(contract.sets):
        ranks = Counter(card[0] for card in left)
        best = max(ranks, key=ranks.__getitem__, default="")
        have = [card for card in left if card[0] == best][:SHORTEST_SET]
        left, missing = without(left, have), missing + SHORTEST_SET - len(have)
    return Plan(max(missing, 0), left)


def _run_lengths(contract: Contract, melding: Melding, held: int) -> list[int]:
    """To use every card, the runs must between them be as long as the hand after a draw."""
    total = held if contract.uses_every_card else melding.shortest_run * contract.runs
    total = min(total, melding.runs.longest * contract.runs)
    return [(total + index) // contract.runs for index in reversed(range(contract.runs))]


@lru_cache
def _bits(ranks: str) -> Counter[Card]:
    """Sixteen bits a suit. An ace has two: the lowest rung, and the one above the king."""
    bits = Counter[Card]()
    for suit, ladder in enumerate(ladders_of(ranks).values()):
        for rung, card in enumerate(ladder):
            bits[card] += 1 << 16 * suit + rung
    return bits


@lru_cache
def _windows(length: int, melding: Melding) -> list[tuple[int, int, int, int]]:
    """Each window's cards, then its lowest rung and (64 bits up) the rung above its highest."""
    return [
        ((2**length - 1) << low, 1 << low | (1 << low + length) << 64, suit, start)
        for suit, start in _STARTS
        if start + length <= melding.runs.longest + melding.ace_high
        for low in [16 * suit + start]
    ]
