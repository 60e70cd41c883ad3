"""Games in which melds go to the table as they come."""

from collections.abc import Iterator
from itertools import groupby, islice
from math import fsum
from typing import Final, NamedTuple

from msgspec.structs import replace

from rummy_bots.choices import Choice
from rummy_bots.drawing import draws
from rummy_bots.hard.counting import CardCounter, Prospects, openings
from rummy_bots.wording import FOR_THE_STOCK, doing
from rummy_game.cards import Cards, in_order, without
from rummy_game.commands import (
    Buy,
    Discard,
    DrawStock,
    LayOff,
    Meld,
    Pass,
    Play,
    TakeDiscard,
    cards_in,
)
from rummy_game.melds import TableMeld
from rummy_game.moves.discarding import throwable
from rummy_game.moves.tabling import lay_offs
from rummy_game.turns import best_turn

# The search is limited by counts and not by time, so a slow machine makes the same choice.
_WAYS: Final = 12
_DEPTHS: Final = 8


class _Way(NamedTuple):
    """Plays to make one after another, and what they leave."""

    plays: tuple[Play, ...]
    left: Cards
    melds: tuple[TableMeld, ...]


class _Plan(NamedTuple):
    way: _Way
    tabled: float
    prospects: Prospects
    value: float


def appraise(count: CardCounter) -> Iterator[Choice]:
    view = count.view
    plan = _best(
        count, _Way((), view.cards, view.table.melds), must_throw=view.table.now.phase == "play"
    )
    if view.table.now.phase != "play":
        return _draws(count, plan)
    return _plays(count, plan)


def _draws(count: CardCounter, now: _Plan) -> Iterator[Choice]:
    view = count.view
    decline, takes, buy = draws(view.legal())
    if decline:
        yield _declining(count, now, decline)
    if buy:
        yield _buying(count, buy)
    for depth, alike in islice(groupby(takes, key=lambda take: take.count), _DEPTHS):
        taken = view.table.discard_pile[-depth:]
        start = _Way((), view.cards + taken, view.table.melds)
        for take in sorted(alike, key=_size, reverse=True)[:3]:
            played = _then(count, start, take.play) if isinstance(take.play, Play) else start
            plan = _best(count, played, must_throw=True)
            if use := next((play for play in plan.way.plays if taken[0] in play.cards), None):
                tabled = sum(len(play.cards) for play in plan.way.plays)
                more = f", and play {tabled} cards in all" if tabled > len(use.cards) else ""
                yield Choice(
                    take, plan.value, f"{taken[0]} lets you {doing(view, use)} at once{more}."
                )
            elif not decline or (view.table.stock_count and view.table.turns_finished < 100):
                # Late in a hand, two players could otherwise pass the same cards back and forth.
                yield Choice(
                    take, plan.value, f"{taken[0]} suits your hand better than a new card."
                )


def _declining(count: CardCounter, now: _Plan, decline: DrawStock | Pass) -> Choice:
    if isinstance(decline, Pass) and count.table.now.phase == "draw":
        held = sum(map(count.value, count.view.cards))
        reason = "The pile has nothing for you, so end the hand."
        return Choice(decline, -count.holding * held, reason)
    return Choice(decline, now.value + count.style.fresh, FOR_THE_STOCK)


def _buying(count: CardCounter, buy: Buy) -> Choice:
    """Value a buy. Its extra card is assumed to be a court card that fits nothing."""
    top = count.table.discard_pile[-1]
    plan = _best(count, _Way((), (*count.view.cards, top), count.table.melds), must_throw=False)
    return Choice(buy, plan.value - 10 * count.holding, f"{top} is worth the extra card.")


def _size(take: TakeDiscard) -> int:
    return len(cards_in(take.play)) if take.play else 0


def _plays(count: CardCounter, plan: _Plan) -> Iterator[Choice]:
    """Value the plan's first play and each discard. Discarding before the plays holds them back."""
    way, held_back = plan.way, 0.0
    goes_out = bool(way.plays) and len(way.left) <= 1
    flaw = ""
    if way.plays:
        yield Choice(way.plays[0], plan.value, f"You can {doing(count.view, way.plays[0])}.")
        flaw = "Cards that you hold back may never score."
        played = sum(count.value(card) for play in way.plays for card in play.cards)
        held_back = max(count.danger, 0.05) * (plan.tabled + played)
    for card in throwable(count.view):
        value = plan.tabled - held_back - count.cost_of_feeding(card)
        if card in way.left:
            value += plan.prospects.worth_without(card)
            reason = count.why_throw(card) if len(count.view.cards) > 1 else "It is your last."
        else:
            broken = next(play for play in way.plays if card in play.cards)
            lost = (card,) if isinstance(broken, LayOff) or len(broken.cards) > 3 else broken.cards
            value += min(plan.prospects.worth, 0) - fsum(map(count.melded, lost))
            reason = f"{card} is the cheapest card to give up."
        if way.plays:
            reason = f"Hold your play back, so that it opens nothing to the others yet. {reason}"
        fed = count.why_not_throw(card, is_melded=card not in way.left)
        plain = fed if count.fits_the_table(card) and not goes_out else flaw or fed
        yield Choice(Discard(card), value, reason, plain)


def _best(count: CardCounter, start: _Way, *, must_throw: bool) -> _Plan:
    """Of the ways that table the most, the one that leaves the best hand."""
    ways = [
        (_tabled(count, way), way)
        for way in (_most(count, start), *islice(_ways(count, start), _WAYS))
    ]
    ways.sort(key=lambda found: (len(found[1].left) > 1, -found[0], len(found[1].plays)))
    plans = (_planned(count, *each, must_throw) for each in ways[:3])
    return max(plans, key=lambda plan: plan.value)


def _most(count: CardCounter, way: _Way) -> _Way:
    """Extend `way` with the plays that the exact search, `best_turn`, finds."""
    table = replace(count.table, melds=way.melds)
    for play in best_turn(replace(count.view, table=table, cards=in_order(way.left))).plays:
        if isinstance(play, Play):
            way = _then(count, way, play)
    return way


def _planned(count: CardCounter, tabled: float, way: _Way, must_throw: bool) -> _Plan:
    prospects = count.chances(way.left, way.melds)
    if not must_throw:
        rest = prospects.worth
    elif len(way.left) <= 1:
        rest = 6.0 * sum(each.card_count for each in count.others) + count.style.per_card
    else:
        rest = max(prospects.worth_without(card) - count.cost_of_feeding(card) for card in way.left)
    new = way.melds[len(count.table.melds) :] if len(way.left) > 1 and must_throw else ()
    opened = sum(
        count.unseen[card] for meld in new for card in openings(meld, count.view.rules.melding)
    )
    return _Plan(way, tabled, prospects, tabled + rest - count.style.secrecy * opened)


def _tabled(count: CardCounter, way: _Way) -> float:
    """Summed exactly, so that the same cards in another order tie."""
    return fsum(count.melded(card) for play in way.plays for card in play.cards)


def _ways(count: CardCounter, way: _Way) -> Iterator[_Way]:
    """New melds, longest first, and after them every lay-off."""
    melding = count.view.rules.melding
    for cards in sorted(melding.melds_in(way.left), key=len, reverse=True):
        yield from islice(_ways(count, _then(count, way, Meld(cards))), 4)
    for meld in way.melds if count.view.rules.allows(LayOff) else ():
        if not (openings(meld, melding).isdisjoint(way.left) and count.wilds.isdisjoint(way.left)):
            groups = sorted(melding.lay_offs(meld, way.left), key=len, reverse=True)
            if lay_off := next(lay_offs(count.view, meld, groups), None):
                way = _then(count, way, lay_off)
    yield way


def _then(count: CardCounter, way: _Way, play: Play) -> _Way:
    melding, melds = count.view.rules.melding, list(way.melds)
    if isinstance(play, Meld):
        melds.append(melding.arrange(play.cards, len(melds) + 1))
    else:
        melds[play.meld - 1], _ = melding.extend(melds[play.meld - 1], play.cards, play.end)
    return _Way((*way.plays, play), without(way.left, play.cards), tuple(melds))
