"""Every way to table some chosen cards, for where `legal` does not list them all."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Final

from rummy_game.cards import Cards, in_order, spell, without
from rummy_game.commands import Command, GoDown, LayOff, Meld, Play, TakeDiscard
from rummy_game.refusals import Refusal
from rummy_game.rules import View

MOST_WAYS: Final = 20
# Counted in melds tried. Long suits with jokers can be cut up in thousands of ways.
_EFFORT: Final = 2000


def ways_to_play(view: View, cards: Cards) -> list[Command]:
    """The allowed commands that table just these cards, and before the draw the top discard too.

    Raises a `Refusal` that says why, if there is none.
    """
    view.check_holds(cards)
    is_taking = view.table.now.phase != "play"
    cards = in_order(cards + view.table.discard_pile[-1:] * is_taking)
    ways: list[Command] = []
    why = Refusal("invalid_meld", f"{spell(cards)} cannot all be put into melds.")
    if view.rules.allows(GoDown) and view.own.is_down and not view.rules.allows(Meld):
        why = Refusal("invalid_lay_off", f"You are down, and {spell(cards)} fits no meld.")
    for play in _plays(view, cards):
        command = TakeDiscard(play=play) if is_taking else play
        moves = (x for x in view.rules.moves if view.table.now.phase in x.phases)
        for move in (each for each in moves if isinstance(command, each.command)):
            try:
                move.make(view, command, "player")
                ways.append(command)
            except Refusal as refusal:
                why = refusal
        if len(ways) == MOST_WAYS:
            break
    if not ways:
        raise why
    return ways


def _plays(view: View, cards: Cards) -> Iterator[Play | GoDown]:
    melding = view.rules.melding
    if view.rules.allows(GoDown) and not view.own.is_down:
        yield from map(GoDown, _shares(list(islice(melding.melds_in(cards), _EFFORT)), cards))
        return
    melds = [Meld(x) for x in islice(melding.melds_in(cards), _EFFORT) if len(x) == len(cards)]
    # Cards that make no meld are tried as one all the same, for the reason.
    yield from melds or [Meld(cards)]
    for meld in view.table.melds:
        yield from (LayOff(meld.id, cards, end) for end in melding.placings(meld, cards))


def _shares(melds: list[Cards], cards: Cards) -> Iterator[tuple[Cards, ...]]:
    """Each way to share out all the cards among melds, those with the longest first."""
    by_length, seen = sorted(melds, key=len, reverse=True), set[tuple[Cards, ...]]()
    stack: list[tuple[Cards, tuple[Cards, ...]]] = [(cards, ())]
    effort = _EFFORT
    while stack and effort > 0:
        left, chosen = stack.pop()
        if not left and (key := tuple(sorted(chosen))) not in seen:
            seen.add(key)
            yield chosen
        held, tried = Counter(left), [meld for meld in by_length if left and left[0] in meld]
        effort -= len(tried) + 1
        fitting = (meld for meld in reversed(tried) if Counter(meld) <= held)
        stack += [(without(left, meld), (*chosen, meld)) for meld in fitting]
