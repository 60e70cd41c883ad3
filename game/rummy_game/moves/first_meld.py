"""Going down with a minimum of points, then melding freely while keeping a card to discard."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from rummy_game.cards import JOKER, RANKS, Card, Cards, in_order, spell, without
from rummy_game.commands import GoDown, LayOff, Meld, Play, SwapJoker, TakeDiscard, cards_in
from rummy_game.events import Action, By, Event, JokerFreed
from rummy_game.melds import TableMeld
from rummy_game.moves.drawing import TakeFreely, play_behind
from rummy_game.moves.going_down import GoingDown, arranged, going_down
from rummy_game.moves.tabling import LayMeld, LayOffCards, meld_on_table
from rummy_game.rules import Move, Rules, View
from rummy_game.rules.first_meld import FirstMeld, freeing_cards, worth
from rummy_game.rules.wilds import JOKERS
from rummy_game.table import Table
from rummy_refusals import Code, Refusal, invalid

_P = TypeVar("_P", Meld, LayOff)

_best = lru_cache(maxsize=256)(FirstMeld.best)


def after_a_first_meld(minimum: int) -> tuple[Move[Any], ...]:
    """The moves that a ruleset needs for taking the discard and for tabling cards."""
    return (
        _TakeToGoDown(),
        MeetMinimum(minimum),
        _MeldKeepingOne(),
        _LayOffKeepingOne(),
        _FreeJoker(),
    )


@dataclass(frozen=True)
class MeetMinimum(GoingDown):
    minimum: int

    def goal(self, table: Table, seat: int | None) -> str:
        return f"Go down with melds worth {self.minimum}."

    def first_meld(self, table: Table, seat: int) -> int:
        return self.minimum

    def offer(self, view: View, using: Card | None = None) -> Iterator[GoDown]:
        if not view.own.is_down:
            first = FirstMeld(view.rules.melding, view.rules.scoring, self.minimum)
            if melds := _best(first, in_order(view.cards), view.table.melds, using):
                yield GoDown(melds)

    def make(self, view: View, command: GoDown, by: By) -> list[Event]:
        if view.own.is_down:
            raise Refusal("wrong_phase", "You are down already. Lay new melds one at a time.")
        melds = arranged(view, command)
        points = sum(worth(meld, view.rules.scoring) for meld in melds)
        if not melds or points < self.minimum:
            detail = f"Your first melds must be worth {self.minimum}, and these make {points}."
            raise Refusal("contract_not_met", detail if melds else "Going down needs a meld.")
        _check_keeps_a_card(view, command, "invalid_meld")
        return going_down(view, melds, by)

    def objections(self, rules: Rules) -> Iterator[str]:
        melding = rules.melding
        if melding.wilds - JOKERS or rules.pack.count(JOKER) > 2 or melding.suits_repeat:
            yield "a first meld is reckoned for sets of different suits, and two jokers at most"
        if melding.ranks != RANKS:
            yield "a first meld is reckoned for all thirteen ranks"


class _TakeToGoDown(TakeFreely):
    """Until a seat is down, it may take the top discard only to go down with it at once."""

    may_go_down = True
    lists_every_way = False

    def _ways(self, view: View) -> Iterator[TakeDiscard]:
        if view.own.is_down:
            yield TakeDiscard()
        elif move := view.rules.move(MeetMinimum):
            top = view.table.discard_pile[-1]
            for play in move.offer(replace(view, cards=(*view.cards, top)), using=top):
                yield TakeDiscard(play=play)

    def _check(self, view: View, command: TakeDiscard) -> None:
        super()._check(view, command)
        if not (view.own.is_down or isinstance(command.play, GoDown)):
            top = view.table.discard_pile[-1]
            detail = f"Until you are down, {top} may be taken only to go down with it at once."
            raise Refusal("discard_must_be_played", detail)


class _MeldKeepingOne(LayMeld):
    is_the_way_out = False

    def offer(self, view: View) -> Iterator[Meld]:
        return _allowed(view, super().offer(view))

    def plays_with(self, view: View, card: Card) -> Iterator[Meld]:
        return _allowed(view, super().plays_with(view, card))

    def make(self, view: View, command: Meld, by: By) -> list[Event]:
        _check_down(view)
        events = super().make(view, command, by)
        _check_keeps_a_card(view, command, "invalid_meld")
        return events


class _LayOffKeepingOne(LayOffCards):
    def is_open_to(self, view: View) -> bool:
        return view.own.is_down

    def offer(self, view: View) -> Iterator[LayOff]:
        return _allowed(view, super().offer(view))

    def plays_with(self, view: View, card: Card) -> Iterator[LayOff]:
        return _allowed(view, super().plays_with(view, card))

    def make(self, view: View, command: LayOff, by: By) -> list[Event]:
        _check_down(view)
        events = super().make(view, command, by)
        _check_keeps_a_card(view, command, "invalid_lay_off")
        return events


class _FreeJoker(Move[SwapJoker]):
    command = SwapJoker
    phases = ("play",)

    def offer(self, view: View) -> Iterator[SwapJoker]:
        for meld in view.table.melds if view.own.is_down else ():
            for cards in filter(set(view.cards).issuperset, freeing_cards(meld)):
                then = _having_freed(view, meld, cards)
                for move in view.rules.moves:
                    for play in move.plays_with(then, JOKER):
                        yield SwapJoker(meld.id, cards=cards, play=play)

    def make(self, view: View, command: SwapJoker, by: By) -> list[Event]:
        if command.card or not (command.cards and command.play):
            field = "card" if command.card else "play" if command.cards else "cards"
            raise invalid(field, "In this game a swap has `cards` and a `play`, and no `card`.")
        _check_down(view)
        view.check_holds(cards := in_order(command.cards))
        if cards not in freeing_cards(meld := meld_on_table(view, command.meld)):
            detail = (
                f"{spell(cards)} frees no joker from {spell(meld.cards)}. Give the card that it "
                "stands for in a run, or both that a set of three lacks."
            )
            raise Refusal("invalid_lay_off", detail)
        if JOKER not in command.play.cards:
            raise Refusal("invalid_lay_off", "A freed joker must be played at once.")
        then = _having_freed(view, meld, cards)
        freed = JokerFreed(view.seat, by, meld.id, cards, then.table.melds[meld.id - 1].cards)
        return [freed, *view.rules.move_for(command.play).make(then, command.play, by)]

    def read_back(self, action: Action, following: Event | None) -> SwapJoker | None:
        if isinstance(action, JokerFreed):
            return SwapJoker(action.meld, cards=action.cards, play=play_behind(following))
        return None


def _having_freed(view: View, meld: TableMeld, given: Cards) -> View:
    if meld.kind == "set":
        meld = view.rules.melding.arrange(without(meld.cards, (JOKER,)) + given, meld.id)
    else:
        places = zip(meld.cards, meld.stands_for, strict=True)
        meld = replace(meld, cards=tuple(due if due in given else card for card, due in places))
    melds = tuple(meld if each.id == meld.id else each for each in view.table.melds)
    cards = (*without(view.cards, given), JOKER)
    return replace(view, cards=cards, table=replace(view.table, melds=melds))


def _allowed(view: View, plays: Iterable[_P]) -> Iterator[_P]:
    return (x for x in (plays if view.own.is_down else ()) if len(x.cards) < len(view.cards))


def _check_down(view: View) -> None:
    if not view.own.is_down:
        raise Refusal(
            "contract_not_met", "You must go down first, with all your first melds at once."
        )


def _check_keeps_a_card(view: View, play: Play | GoDown, code: Code) -> None:
    if len(cards_in(play)) == len(view.cards):
        raise Refusal(code, "You must keep a card to discard.")
