"""The most that a hand can put on the table in this turn, over every order of every kind of play.

The order matters only in which cards end up where, so the search is over groups: a new meld, or all
that goes on one meld. Swaps come first, since a freed joker can do all that its card could have.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from rummy_game.cards import JOKER, Cards, in_order, without
from rummy_game.commands import (
    Command,
    Discard,
    GoDown,
    Knock,
    LayOff,
    Meld,
    SwapJoker,
    TakeDiscard,
)
from rummy_game.events import DiscardTaken, Event, JokerSwapped, Tabled
from rummy_game.evolve import evolve_table
from rummy_game.melds import TableMeld
from rummy_game.moves.tabling import LayOffCards
from rummy_game.rules import View, deadwood
from rummy_game.rules.melding import Melding
from rummy_game.rules.packing import Group, pack

Tabling: TypeAlias = Meld | LayOff | GoDown | SwapJoker


class Turn(NamedTuple):
    plays: tuple[Tabling, ...]
    """In order. The first is one of the view's `legal` commands."""
    left: Cards

    @property
    def goes_out(self) -> bool:
        """A last card can always be thrown."""
        return len(self.left) <= 1


def best_turn(view: View) -> Turn:
    """For a seat that has drawn. It leaves the fewest cards, and of those the cheapest."""
    turn = _best(view)
    if turn.plays and isinstance(first := turn.plays[0], LayOff) and not view.lists_every_move():
        # Here `legal` has single cards only, and one of those starts the same play.
        for step in view.legal():
            if (
                isinstance(step, LayOff)
                and step.meld == first.meld
                and step.cards[0] in first.cards
            ):
                rest = _best(after(view, step))
                if len(rest.left) == len(turn.left):
                    return Turn((step, *rest.plays), rest.left)
    return turn


def way_out(view: View) -> Command | None:
    """The next command, if the seat can be sure of going out, or of gin, in this turn."""
    if view.table.now.phase == "buy":
        return None
    if view.rules.knocks:
        return _way_to_gin(view)
    if view.table.now.phase == "play":
        turn = best_turn(view)
        return (turn.plays[0] if turn.plays else Discard(*turn.left)) if turn.goes_out else None
    is_enough: dict[int, bool] = {}
    for take in (each for each in view.legal() if isinstance(each, TakeDiscard)):
        if take.count not in is_enough:
            taken = view.cards + view.table.discard_pile[-take.count :]
            is_enough[take.count] = _could_go_out(view, in_order(taken))
        if is_enough[take.count] and _best(after(view, take)).goes_out:
            return take
    return None


def after(view: View, command: Tabling | TakeDiscard) -> View:
    """The view once a command that turns up no hidden card has been carried out."""
    move = next(each for each in view.rules.moves if isinstance(command, each.command))
    table, cards = view.table, view.cards
    for event in move.make(view, command, "player"):
        table, cards = evolve_table(table, event), _held_after(cards, event)
    return View(view.rules, table, view.seat, in_order(cards))


def _way_to_gin(view: View) -> Command | None:
    if view.table.now.phase == "play":
        spare = deadwood.after_throwing(deadwood.mask_of(view.cards), 0)
        knocks = (each for each in view.legal() if isinstance(each, Knock)) if spare else ()
        return next((each for each in knocks if deadwood.BIT[each.card] in spare), None)
    takes = (each for each in view.legal() if isinstance(each, TakeDiscard))
    return next((take for take in takes if _way_to_gin(after(view, take))), None)


def _held_after(cards: Cards, event: Event) -> Cards:
    if isinstance(event, DiscardTaken):
        return cards + event.cards
    if isinstance(event, JokerSwapped):
        return (*without(cards, (event.card,)), JOKER)
    return without(cards, event.cards) if isinstance(event, Tabled) else cards


def _could_go_out(view: View, cards: Cards) -> bool:
    """A quick test, which spares most takes the search. It never says no to a way out."""
    melding, stranded = view.rules.melding, 0
    if not melding.wilds.isdisjoint(cards) or any(meld.stand_ins for meld in view.table.melds):
        return True
    around = {*cards, *(card for meld in view.table.melds for card in meld.cards)}
    ranks = [
        card[0]
        for card in (
            *cards,
            *(x for meld in view.table.melds if meld.kind == "set" for x in meld.cards),
        )
    ]
    for card in cards:
        stranded += ranks.count(card[0]) < 3 and around.isdisjoint(melding.runs.beside(card))
    return stranded <= 1


def _best(view: View) -> Turn:
    swaps: list[Tabling] = []
    while swap := next(_offered(view, SwapJoker), None):
        view = after(view, swap)
        swaps.append(swap)
    if go_down := next(_offered(view, GoDown), None):
        return Turn((go_down,), after(view, go_down).cards)
    ways = list(_ways(view))
    groups = [
        Group(cards, plays[0].meld if isinstance(plays[0], LayOff) else 0) for cards, plays in ways
    ]
    plays, left, number = swaps, view.cards, len(view.table.melds)
    for cards, (first, *more) in (ways[n] for n in pack(left, groups, view.rules.scoring.value)):
        number += isinstance(first, Meld)
        plays += [first, *(replace(each, meld=number) for each in more)]
        left = without(left, cards)
    return Turn(tuple(plays), left)


def _offered(view: View, kind: type[GoDown | SwapJoker]) -> Iterator[GoDown | SwapJoker]:
    return (x for move in view.rules.moves if move.command is kind for x in move.offer(view))


def _ways(view: View) -> Iterator[tuple[Cards, tuple[Meld | LayOff, ...]]]:
    melding, laying_off = view.rules.melding, view.rules.move(LayOffCards)
    may_lay_off = laying_off is not None and laying_off.is_open_to(view)
    for meld in view.table.melds if may_lay_off else ():
        yield from ((x.cards, (x,)) for x in _lay_offs(melding, meld, view.cards))
    if not view.rules.allows(Meld):
        return
    found: dict[Cards, tuple[Meld | LayOff, ...]] = {}
    for cards in melding.melds_in(view.cards):
        found.setdefault(in_order(cards), (Meld(cards),))
    # A meld can take more wild cards once it is on the table than it can be laid with.
    if may_lay_off and sum(card in melding.wilds for card in view.cards) > 1:
        for cards in list(melding.melds_in(view.cards)):
            if len(cards) <= melding.shortest_run + 1:
                for more in _lay_offs(melding, melding.arrange(cards), without(view.cards, cards)):
                    found.setdefault(in_order(cards + more.cards), (Meld(cards), more))
    yield from found.items()


def _lay_offs(melding: Melding, meld: TableMeld, held: Cards) -> Iterator[LayOff]:
    """Which end a wild card takes is all one, since nothing more goes on that meld."""
    for cards in melding.lay_offs(meld, held):
        yield LayOff(meld.id, cards, next(iter(melding.ends(meld, cards))))
