"""Practice tables, whose decks are stacked in the open."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from rummy_game.cards import Cards, read_cards, without
from rummy_game.events import Practice
from rummy_game.rulesets import find_ruleset
from rummy_refusals import Refusal

Typed: TypeAlias = str | Sequence[str]
"""Cards as people type them: a list, or one string with spaces or commas between them."""


class PastHand(Struct, frozen=True, forbid_unknown_fields=True):
    """A finished hand, whose deck and dealer a practice table is to have."""

    game: str
    hand: int


def practice_deal(
    ruleset: str,
    hands: Sequence[Typed],
    upcard: str | None = None,
    stock: Typed = (),
    *,
    options: Mapping[str, object] | None = None,
    dealer: int | None = None,
    feet: Sequence[Typed] = (),
    cut: str | None = None,
    hand: int = 1,
) -> Practice:
    """A `practice` whose deck deals these cards. `hands` has one for each seat, from seat 0.

    `stock` is its top, in the order of drawing. The last seat deals unless `dealer` is given, so
    seat 0 plays first. Cards that are not named are filled in, the same way each time. `hand` is
    for making the deck of a later hand, in which some rulesets deal more cards. Give that hand's
    `dealer` too, and add the deck to your `decks`. Hands past the last deck are shuffled.

    `feet` are for Hand and Foot, and `cut` is for Indian Rummy. A red three that you deal is
    replaced from `stock`. Conquian has no upcard. Pass the table's `options`, since some change the
    pack. Raises `ValueError` if the ruleset cannot deal these cards.
    """
    if isinstance(hands, str) or isinstance(feet, str):
        raise TypeError("`hands` and `feet` are lists, with the cards of each seat.")
    seats = len(hands)
    try:
        kind = find_ruleset(ruleset)
        settled = kind.settle_options(options or {})
        kind.check_playable(kind.settle_seats(seats), settled)
    except Refusal as refusal:
        raise ValueError(refusal.detail) from None
    rules, dealer = kind.rules(seats, settled), seats - 1 if dealer is None else dealer
    if not 0 <= dealer < seats or len(feet) > seats:
        raise ValueError(f"`dealer` and `feet` must be of the seats 0 to {seats - 1}.")
    order = [(dealer + 1 + step) % seats for step in range(seats)]

    def dealt(what: str, piles: Sequence[Typed], size: int) -> list[str | None]:
        padded = [*piles, *[()] * (seats - len(piles))]
        places = [_places(f"Seat {seat}'s {what}", padded[seat], size) for seat in order]
        return [card for each_round in zip(*places, strict=True) for card in each_round]

    if upcard and not rules.has_upcard:
        raise ValueError(
            "These rules have no upcard. The first card to be turned is the top of `stock`."
        )
    turned = _places("The upcard", [upcard] if upcard else (), int(rules.has_upcard))
    if turned and turned[0] in rules.covers:
        raise ValueError(f"{turned[0]} cannot be the upcard: the dealer would cover it.")
    deck = [
        *dealt("hand", hands, rules.hand_size(hand)),
        *dealt("foot", feet, rules.foot),
        *turned,
        *_places("The cut", [cut] if cut else (), int(rules.cuts)),
        *read_cards(stock),
    ]
    return Practice(dealer=dealer, decks=(_filled(deck, rules.pack, rules.covers),))


def read_practice(given: Practice | Mapping[str, Any] | None) -> Practice | PastHand | None:
    """Spell the cards as the record will, so that the two can be compared."""
    if given is None:
        return None
    fields = msgspec.to_builtins(given) if isinstance(given, Practice) else given
    if fields.keys() == {"from"}:
        try:
            return msgspec.convert(fields["from"], PastHand)
        except msgspec.ValidationError as error:
            raise ValueError(f"`from` takes a `game` and a `hand`. {error}.") from None
    if unknown := fields.keys() - {"dealer", "decks"}:
        raise ValueError(
            f"`practice` takes `dealer` and `decks`, or else only `from`. It has `{min(unknown)}`."
        )
    decks = tuple(map(read_cards, fields.get("decks", ())))
    return Practice(dealer=fields.get("dealer"), decks=decks)


def _places(what: str, typed: Typed, size: int) -> list[str | None]:
    """The cards, then None for each that is still to be chosen."""
    if len(cards := read_cards(typed)) > size:
        raise ValueError(f"{what} has {size} cards in this game, not {len(cards)}.")
    return [*cards, *[None] * (size - len(cards))]


def _filled(deck: Sequence[str | None], pack: Cards, special: frozenset[str]) -> Cards:
    named = [card for card in deck if card]
    for card in Counter(named) - Counter(pack):
        raise ValueError(
            f"{named.count(card)} {card} are named, and the pack has {pack.count(card)}."
        )
    if len(deck) > len(pack):
        raise ValueError(f"The stock has only {len(pack)} cards, less those that are dealt.")
    rest = list(without(pack, named))
    Random(0).shuffle(rest)
    # A covered upcard or a dealt red three would take a card off the stock that was asked for.
    spare = sorted(rest, key=special.__contains__, reverse=True)
    top = [card or spare.pop() for card in deck]
    gone = list((Counter(top) - Counter(named)).elements())
    return (*top, *without(rest, gone))
