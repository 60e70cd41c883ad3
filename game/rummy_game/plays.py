"""Every way to table some chosen cards, for where `legal` does not list them all."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Final

from rummy_game.cards import Cards, in_order, spell, without
from rummy_game.commands import Arrange, Command, GoDown, LayOff, Meld, Play, TakeDiscard, cards_in
from rummy_game.moves.building import melding_of
from rummy_game.moves.offering import card_on_offer
from rummy_game.rules import View, book_plans
from rummy_game.rules.books import RankMelding
from rummy_game.rules.sets import SHORTEST_SET
from rummy_refusals import Refusal

MOST_WAYS: Final = 20
# Long suits with jokers make thousands of melds, and can be cut up in far more ways.
_MOST_MELDS: Final = 2000
_MOST_TRIED: Final = 300
_MOST_REMAINDERS: Final = 300


def ways_to_play(view: View, cards: Cards) -> list[Command]:
    """The legal commands that table exactly these cards, plus the top discard before the draw.

    Among ways to go down, only those with the fewest melds are listed. If there is no way, raises a
    `Refusal` that says why.
    """
    view.check_holds(cards)
    if view.rules.arranges:
        return _arrangements_with(view, cards)
    phase = view.table.now.phase
    cards = in_order(cards if phase == "play" else cards + view.table.discard_pile[-1:])
    ways: list[Command] = []
    why = Refusal("invalid_meld", f"{spell(cards)} cannot all be put into melds.")
    if len(cards) < SHORTEST_SET:
        why = Refusal("invalid_meld", "A meld needs at least three cards.")
    reasons: dict[str, Refusal] = {}
    if view.own.is_down and not view.rules.allows(Meld):
        why = Refusal("invalid_lay_off", f"You are down, and {spell(cards)} fits no meld.")
    for plays in _plays(view, cards):
        for play in islice(plays, _MOST_TRIED):
            command = play if phase == "play" else TakeDiscard(play=play)
            for move in view.rules.moves:
                try:
                    if phase in move.phases and isinstance(command, move.command):
                        move.make(view, command, "player")
                        ways.append(command)
                except Refusal as refusal:
                    reasons.setdefault(refusal.detail, refusal)
            if len(ways) == MOST_WAYS:
                break
        if ways:
            return ways
    # Give the last new reason, which comes from the attempt that got closest.
    raise [why, *reasons.values()][-1]


def _arrangements_with(view: View, cards: Cards) -> list[Command]:
    """The ways to use the card on offer with exactly these cards from the hand."""
    if not (card := card_on_offer(view.table)):
        raise Refusal("wrong_phase", "Nothing is melded without a card on offer.")
    listed = (each for each in view.legal() if isinstance(each, Arrange))
    if ways := [each for each in listed if {*cards_in(each)} & {*view.cards} == {*cards}]:
        return [*ways[:MOST_WAYS]]
    raise Refusal("invalid_meld", f"{spell((card, *cards))} cannot all be put into your melds.")


def _plays(view: View, cards: Cards) -> Iterator[Iterable[Play | GoDown]]:
    """Candidate plays, in batches. The caller stops at the first batch that has a legal play."""
    melding, goes_down = view.rules.melding, view.rules.allows(GoDown) and not view.own.is_down
    if goes_down and view.rules.builds_books:
        found = list(islice(book_plans.splits(melding_of(view), cards), _MOST_TRIED))
        yield map(GoDown, found or [_by_rank(melding_of(view), cards)])
        return
    melds = [] if view.rules.builds_books else list(islice(melding.melds_in(cards), _MOST_MELDS))
    if goes_down:
        for count in range(1, len(cards) // SHORTEST_SET + 1):
            yield map(GoDown, _splits(melds, cards, count))
        return
    # Cards that make no meld are still tried as one, so that the refusal can say why.
    new = [Meld(each) for each in melds if len(each) == len(cards)] or [Meld(cards)]
    placings = ((x, end) for x in view.table.melds for end in melding.placings(x, cards))
    yield [*new, *(LayOff(meld.id, cards, end) for meld, end in placings)]


def _splits(melds: list[Cards], cards: Cards, count: int) -> Iterator[tuple[Cards, ...]]:
    """Each way to split all the cards into `count` melds."""
    readings: dict[Cards, list[Cards]] = {}
    for meld in melds:
        readings.setdefault(in_order(meld), []).append(meld)
    needs = {held: Counter(held) for held in readings}

    @cache
    def first_melds(left: Cards) -> list[Cards]:
        if first_melds.cache_info().misses > _MOST_REMAINDERS:
            return []
        held = Counter(left)
        return [x for x in readings if x[0] == left[0] and len(x) < len(left) and needs[x] <= held]

    def splits(left: Cards, count: int) -> Iterator[tuple[Cards, ...]]:
        if count == 1:
            yield from zip(readings.get(left, ()))
        elif len(left) >= SHORTEST_SET * count:
            for first in first_melds(left):
                for others in splits(without(left, first), count - 1):
                    yield from ((meld, *others) for meld in readings[first])

    seen = set[tuple[Cards, ...]]()
    for split in splits(cards, count):
        if (key := tuple(sorted(split))) not in seen:
            seen.add(key)
            yield split


def _by_rank(melding: RankMelding, cards: Cards) -> tuple[Cards, ...]:
    """Guess the melds that the player meant, so that the refusal names the rule they break."""
    naturals, wilds = melding.sort(cards)
    melds = list(naturals.values()) or [()]
    for wild in wilds:
        melds.sort(key=len)
        melds[0] += (wild,)
    return tuple(melds)
