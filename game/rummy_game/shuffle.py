"""The fair shuffle: commit to a secret, mix in the players' entropy, reveal each hand's seed.

Outside verifiers repeat every step from docs/ledger.md, so no step may change.
"""

import hmac
import struct
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count
from typing import Final

from msgspec import Struct

from rummy_game.cards import Card, Cards

MAX_HANDS: Final = 200

_WORDS: Final = 2**32


class SeedUnknown(Exception):
    """The secret does not give this hand's seed. An auditor has only those of finished hands."""


class Secret(Struct, frozen=True):
    """The seed of hand `hand`, which gives the seed of every earlier hand and of no later one."""

    value: bytes
    hand: int = MAX_HANDS

    def seed(self, hand: int) -> bytes:
        if hand > self.hand:
            raise SeedUnknown(f"the seed of hand {self.hand} says nothing of hand {hand}")
        seed = self.value
        for _ in range(self.hand - hand):
            seed = sha256(seed).digest()
        return seed

    @property
    def commitment(self) -> str:
        return self.seed(0).hex()


def mix(entropy: Iterable[str]) -> str:
    return sha256(":".join(entropy).encode()).hexdigest()


class Dice:
    """The random numbers for one purpose in one hand."""

    def __init__(self, seed: bytes, game: str, hand: int, purpose: str, mix: str) -> None:
        self._words = _words(seed, f"{game}:{hand}:{purpose}:{mix}")

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of `bound` would favour the low numbers.
        fair = _WORDS - _WORDS % bound
        while (word := next(self._words)) >= fair:
            pass
        return word % bound

    def shuffle(self, cards: Iterable[Card]) -> Cards:
        deck = list(cards)
        for place in range(len(deck) - 1, 0, -1):
            other = self.below(place + 1)
            deck[place], deck[other] = deck[other], deck[place]
        return tuple(deck)


def _words(seed: bytes, label: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(seed, f"{label}:{block}".encode(), "sha256"))
