"""Games in which a large hand is built up: to declare it, or to go down with a minimum."""

from collections.abc import Iterator
from math import fsum
from typing import Final, NamedTuple

from rummy_bots.choices import Choice
from rummy_bots.drawing import draws, places_on_the_table
from rummy_bots.hard.counting import CardCounter, near_runs
from rummy_bots.hard.distance import Costs, Distance
from rummy_bots.loose import loose
from rummy_bots.wording import FOR_THE_STOCK, doing
from rummy_game.cards import Card, without
from rummy_game.commands import Discard, Drop, GoDown, LayOff
from rummy_game.moves.dropping import DropOut
from rummy_game.rules.groups import pure_runs
from rummy_game.turns import Turn, best_turn

# About what a step of `Distance` is worth.
_POINTS: Final = 5
_SURE: Final = 30
# A seat is unlikely to go out at once if it holds more cards than this plus one for each rival.
_SAFE: Final = 3
_WITH_MELDED: Final = 0.01


class BuildingWeights(NamedTuple):
    costs: Costs
    fresh: float
    """What a blind draw is worth."""
    feeding: float
    near: float
    """The chance of laying off a card that is two steps from a run on the table."""
    with_loose: float
    """The chance that a loose card gains for each unseen card that melds it with another loose
    one."""
    alone: float
    """The chance that it gains for each unseen card that would only pair with it."""


_DECLARING: Final = BuildingWeights(
    Costs(
        1.2,
        1,
        0.01,
        0.5,
        pure_pair=2.5,
        pure_scarcity=4.5,
        no_pure_pair=6,
        no_second_run=1.5,
        per_count=0.1,
    ),
    fresh=1.3,
    feeding=0.1,
    near=0,
    with_loose=0.03,
    alone=0.003,
)
_OPENING: Final = BuildingWeights(
    Costs(1.15, 0.6, 0.025, 0.45), fresh=0.8, feeding=0.2, near=0.35, with_loose=0.04, alone=0.003
)
_SHEDDING: Final = BuildingWeights(
    Costs(1.1, 1, 0.045, 0.3), fresh=1, feeding=0.5, near=0.2, with_loose=0.02, alone=0
)


def appraise(count: CardCounter) -> Iterator[Choice]:
    view = count.view
    weights = _DECLARING if view.rules.declares else _SHEDDING if view.own.is_down else _OPENING
    distance = _distance(count, weights)
    if view.table.now.phase != "play":
        yield from _draws(count, weights, distance)
        return
    turn = best_turn(view)
    waiting = _why_wait(count, turn)
    plays = () if waiting else turn.plays
    missed = "Cards that you hold back count against you." if plays else ""
    throws = [
        Choice(
            Discard(card),
            -_POINTS * (then + weights.feeding * _feeds(count, card)),
            waiting + count.why_throw(card),
            missed or _why_not_throw(count, card),
        )
        for card, then in distance.after_each_throw(view).items()
    ]
    yield from throws
    for play in plays[:1]:
        gain = _SURE if isinstance(play, GoDown) else _POINTS
        yield Choice(play, max(x.value for x in throws) + gain, f"You can {doing(view, play)}.")


def _why_wait(count: CardCounter, turn: Turn) -> str:
    """A reason to table nothing, if there is one."""
    view, target = count.view, count.view.rules.finish.target
    at_stake = view.own.score + sum(map(count.value, view.cards))
    if not turn.plays or turn.goes_out or count.danger == 1:
        return ""
    is_safe = min(each.card_count for each in count.others) > _SAFE + len(count.others)
    is_first = not any(each.is_down for each in count.others)
    if is_safe and (view.own.is_down or is_first) and not (target and at_stake >= target):
        return "Nobody is near going out, so hold your plays back and open nothing to the others. "
    # With only two cards, a seat could not meld the third, as it must keep one to discard.
    if (len(view.cards), len(turn.left)) == (4, 3) and isinstance(turn.plays[0], LayOff):
        pairs = (pair for card in turn.left for pair in count.partners_both_ways(card))
        if any(held in turn.left and count.unseen[wanted] for held, wanted in pairs):
            return "Keep your lay-off, so that you have a card to throw if your meld comes. "
    return ""


def _distance(count: CardCounter, weights: BuildingWeights) -> Distance:
    view, costs = count.view, weights.costs
    fitting, near = places_on_the_table(view), near_runs(view.table.melds, view.rules.melding)
    held, spare = set(view.cards) - count.wilds, loose(view, view.cards)

    def hope(card: Card) -> float:
        if card in fitting:
            return 1
        outs: dict[Card, float] = {}
        for one, other in count.partners_both_ways(card):
            worth = weights.with_loose if one in spare else _WITH_MELDED
            outs[other] = max(outs.get(other, weights.alone), worth if one in held else 0)
        bridges = count.unseen[near[card]] + 1 if card in near else 0
        return weights.near * bridges / 3 + fsum(count.unseen[x] * outs[x] for x in outs)

    # With so few cards, a new meld would leave none to discard.
    if len(view.cards) - (view.table.now.phase == "play") < 3:
        costs = costs._replace(pair=3)
    return Distance(view, costs, count.unseen, hope)


def _draws(count: CardCounter, weights: BuildingWeights, distance: Distance) -> Iterator[Choice]:
    view, top = count.view, count.table.discard_pile[-1]
    choice, now = draws(view.legal()), distance.of(view.cards)
    if choice.decline:
        yield Choice(choice.decline, _POINTS * weights.fresh, FOR_THE_STOCK)
    if choice.buy:
        yield Choice(choice.buy, -_POINTS, f"{top} would come with another card.")
    best = _POINTS * weights.fresh
    for take in choice.takes[:1]:
        if take.play or top in places_on_the_table(view):
            yield Choice(take, best := _SURE, f"{top} is a sure gain, and a new card is not.")
        else:
            gain = _POINTS * (now - distance.with_the_top())
            best = max(best, gain)
            yield Choice(take, gain, f"{top} brings your hand nearer than a new card is likely to.")
    if (dropping := view.rules.move(DropOut)) and Drop() in view.legal() and view.rules.declares:
        cost, target = dropping.cost(view), view.rules.finish.target
        if not (view.own.has_drawn or (target and view.own.score + cost >= target)):
            saved = _loss(now - best / _POINTS, len(count.others)) - cost
            yield Choice(Drop(), best + saved, f"This hand is likely to cost more than {cost}.")


def _loss(distance: float, others: int) -> float:
    """What playing on is likely to cost, less what it may cost the others. Fitted to self-play."""
    return 3 * distance - 14 - 24 / others


def _feeds(count: CardCounter, card: Card) -> float:
    if not count.view.rules.declares and not count.others[0].is_down:
        return count.feeds(card) / 4 * (not count.fits_the_table(card))
    return count.feeds(card)


def _why_not_throw(count: CardCounter, card: Card) -> str:
    cards = count.view.cards
    if count.view.rules.declares and any(pure_runs(cards)) > any(pure_runs(without(cards, [card]))):
        return f"{card} was part of your only pure run."
    return count.why_not_throw(card)
