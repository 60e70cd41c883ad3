"""Finds the most cards that a seat can table in this turn, over every order of plays.

Order matters only for which cards end up where. So the search is over groups of cards: a new meld,
or everything that is laid off on one meld. Joker swaps come first, because a freed joker can do all
that the card given for it could. Where a freed joker must be played at once, each such play is
tried.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from rummy_game.cards import Cards, in_order, without
from rummy_game.commands import (
    Arrange,
    Command,
    Declare,
    Discard,
    GoDown,
    Knock,
    LayOff,
    Meld,
    SwapJoker,
    TakeDiscard,
    cards_in,
)
from rummy_game.events import OUT_OF_TURN
from rummy_game.evolve import evolve_table
from rummy_game.melds import TableMeld
from rummy_game.moves.building import first_step_out
from rummy_game.moves.first_meld import MeetMinimum
from rummy_game.moves.going_down import LayOffOnceDown
from rummy_game.moves.tabling import LayOffCards
from rummy_game.rules import View, deadwood
from rummy_game.rules.books import RED_THREES
from rummy_game.rules.melding import Melding
from rummy_game.rules.packing import Group, pack
from rummy_game.rules.showdown import GinScoring
from rummy_game.transfers import held_after, transfer_in

_C = TypeVar("_C", bound=Command)

Tabling: TypeAlias = Meld | LayOff | GoDown | SwapJoker
_Way: TypeAlias = tuple[Cards, tuple[Meld | LayOff, ...]]


class Turn(NamedTuple):
    plays: tuple[Tabling, ...]
    """In order. The first is one of the view's `legal` commands."""
    left: Cards

    @property
    def goes_out(self) -> bool:
        """One card left counts as going out, because a last card can always be discarded."""
        return len(self.left) <= 1


def best_turn(view: View) -> Turn:
    """The turn that leaves the fewest cards, and then the cheapest, for a seat that has drawn.

    In a game of books that is seldom the aim, so there the turn is sure to be best only if it goes
    out.
    """
    if view.rules.builds_books:
        return _building(view)
    turn = _best(view)
    is_shortened = view.rules.move(LayOffOnceDown) is not None
    if is_shortened and turn.plays and isinstance(first := turn.plays[0], LayOff):
        # `legal` lists only single-card lay-offs here. Start with one that does as well.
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
    if view.table.now.phase in OUT_OF_TURN:
        return None
    if view.rules.arranges:
        first = next(_offered(view, Arrange), None)
        return first if first and {*view.cards} <= {*cards_in(first)} else None
    if view.rules.knocks or view.rules.declares:
        return _way_to_show(view)
    if view.rules.builds_books:
        return None if view.own.foot_count else way_to_empty_the_hand(view)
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


def way_to_empty_the_hand(view: View) -> Command | None:
    """In a game of books, the next command towards going out or picking up the foot."""
    if view.table.now.phase != "play":
        takes = _offered(view, TakeDiscard)
        return next((x for x in takes if _is_emptied(after(view, x))), None)
    if len(view.cards) == 1:
        return first_step_out(view) or Discard(*view.cards)
    if view.own.is_down:
        return first_step_out(view)
    return next((x for x in _offered(view, GoDown) if len(after(view, x).cards) <= 1), None)


def _building(view: View) -> Turn:
    if not view.cards:
        return Turn((), ())
    listed = (x for x in view.legal() if isinstance(x, GoDown | Meld | LayOff))
    step = way_to_empty_the_hand(view) or max(listed, key=lambda x: len(cards_in(x)), default=None)
    if not isinstance(step, GoDown | Meld | LayOff):
        return Turn((), view.cards)
    plays, left = _building(after(view, step))
    return Turn((step, *plays), left)


def _is_emptied(view: View) -> bool:
    view = replace(view, cards=tuple(card for card in view.cards if card not in RED_THREES))
    return not view.cards or way_to_empty_the_hand(view) is not None


def after(view: View, command: Tabling | TakeDiscard | Arrange) -> View:
    """The view once a command that turns up no hidden card has been carried out."""
    table, cards = view.table, view.cards
    for event in view.rules.move_for(command).make(view, command, "player"):
        table, cards = evolve_table(table, event), held_after(cards, transfer_in(event))
    return View(view.rules, table, view.seat, in_order(cards))


def _way_to_show(view: View) -> Command | None:
    if view.table.now.phase == "play" and view.rules.declares:
        return next(_offered(view, Declare), None)
    if view.table.now.phase == "play":
        spare = deadwood.after_throwing(deadwood.mask_of(view.cards), 0)
        knocks = [each for each in view.legal() if isinstance(each, Knock)] if spare else []
        if Knock() in knocks and _big_gin_pays(view):
            return Knock()
        return next((x for x in knocks if x.card and deadwood.BIT[x.card] in spare), None)
    takes = (each for each in view.legal() if isinstance(each, TakeDiscard))
    return next((take for take in takes if _way_to_show(after(view, take))), None)


def _big_gin_pays(view: View) -> bool:
    """A table may set the bonus for Big Gin below that for gin."""
    scoring = view.rules.scoring
    return isinstance(scoring, GinScoring) and (scoring.big_gin_bonus or 0) >= scoring.gin_bonus


def _could_go_out(view: View, cards: Cards) -> bool:
    """A quick filter that saves searching most takes. It never rejects a real way out."""
    melding, stranded = view.rules.melding, 0
    if not melding.wilds.isdisjoint(cards) or any(meld.stand_ins for meld in view.table.melds):
        return True
    around = {*cards, *(card for meld in view.table.melds for card in meld.cards)}
    in_sets = (x for meld in view.table.melds if meld.kind == "set" for x in meld.cards)
    ranks = [card[0] for card in (*cards, *in_sets)]
    for card in cards:
        stranded += ranks.count(card[0]) < 3 and around.isdisjoint(melding.runs.beside(card))
    return stranded <= 1


def _best(view: View) -> Turn:
    if view.rules.move(MeetMinimum):
        return _best_keeping_a_card(view)
    swaps: list[Tabling] = []
    while swap := next(_offered(view, SwapJoker), None):
        view = after(view, swap)
        swaps.append(swap)
    if go_down := next(_offered(view, GoDown), None):
        return Turn((go_down,), after(view, go_down).cards)
    plays, left = _packed(view, list(_ways(view)), view.cards)
    return Turn((*swaps, *plays), left)


def _best_keeping_a_card(view: View) -> Turn:
    def cost(turn: Turn) -> tuple[int, int]:
        return len(turn.left), sum(map(view.rules.scoring.value, turn.left))

    ways = list(_ways(view)) if view.own.is_down else []
    best = _packed(view, ways, view.cards)
    if not best.left:
        kept = dict.fromkeys(view.cards)
        best = min((_packed(view, ways, without(view.cards, (x,))) for x in kept), key=cost)
    for step in chain[Tabling](_offered(view, GoDown), _offered(view, SwapJoker)):
        if best.goes_out:
            break
        plays, left = _best_keeping_a_card(after(view, step))
        best = min(best, Turn((step, *plays), left), key=cost)
    return best


def _packed(view: View, ways: list[_Way], playable: Cards) -> Turn:
    if len(playable) < len(view.cards):
        ways = [way for way in ways if Counter(way[0]) <= Counter(playable)]
    groups = [
        Group(cards, plays[0].meld if isinstance(plays[0], LayOff) else 0) for cards, plays in ways
    ]
    plays, left, number = list[Tabling](), view.cards, len(view.table.melds)
    for cards, (first, *more) in (
        ways[n] for n in pack(playable, groups, view.rules.scoring.value)
    ):
        number += isinstance(first, Meld)
        plays += [first, *(replace(each, meld=number) for each in more)]
        left = without(left, cards)
    return Turn(tuple(plays), left)


def _offered(view: View, kind: type[_C]) -> Iterator[_C]:
    return (x for move in view.rules.moves if move.command is kind for x in move.offer(view))


def _ways(view: View) -> Iterator[_Way]:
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
    """One lay-off for each group. A wild card's end is irrelevant, as no more goes on that meld."""
    for cards in melding.lay_offs(meld, held):
        yield LayOff(meld.id, cards, next(iter(melding.ends(meld, cards))))
