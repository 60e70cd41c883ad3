"""Taking the discard pile in a game of books. Its top card must be played at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from rummy_game.cards import Card, Cards, without
from rummy_game.commands import GoDown, LayOff, Meld, Pass, Play, TakeDiscard, cards_in
from rummy_game.events import Action, By, DiscardTaken, Event, turn_of
from rummy_game.moves.building import (
    ForBooks,
    allowed,
    building_of,
    melding_of,
    open_melds,
    planner,
)
from rummy_game.moves.drawing import TakeFreely
from rummy_game.moves.passing import PassToEndHand
from rummy_game.rules import Rules, View, book_plans
from rummy_game.rules.books import MOST_WILD, RED_THREES, THREES
from rummy_game.table import Table
from rummy_refusals import Refusal, invalid


@dataclass(frozen=True)
class TakeThePile(ForBooks, TakeFreely):
    phases = ("draw",)

    most: int | None = None
    """How many cards are taken from the top of the pile. None means all of them."""
    is_always_frozen: bool = False

    def taken(self, table: Table) -> Cards:
        return table.discard_pile[-self.most :] if self.most else table.discard_pile

    def is_frozen(self, rules: Rules, table: Table, seat: int | None) -> bool:
        """Whether the pile is frozen for `seat`, or for everyone if `seat` is None."""
        if self.is_always_frozen or (seat is not None and not table.seats[seat].is_down):
            return True
        return not (rules.melding.wilds | RED_THREES).isdisjoint(table.discard_pile)

    def offer(self, view: View) -> Iterator[TakeDiscard]:
        """Offers one way to take the pile.

        First melds that lead to going out are preferred. Otherwise the play uses the fewest wild
        cards, and for a side that is down, then the fewest natural cards.
        """
        top = view.table.discard_pile[-1]
        plays = () if self._bar(view) else self._plays(view, top)
        return islice(allowed(self, view, (TakeDiscard(play=play) for play in plays)), 1)

    def make(self, view: View, command: TakeDiscard, by: By) -> list[Event]:
        taken, play = self.taken(view.table), command.play
        top = taken[-1]
        if bar := self._bar(view):
            raise Refusal("not_in_ruleset", bar)
        if command.count not in (1, len(taken)):
            raise invalid("count", f"Leave it out: you would take {len(taken)} cards.")
        is_frozen = self.is_frozen(view.rules, view.table, view.seat)
        if play is None or top not in cards_in(play):
            raise Refusal("discard_must_be_played", self._terms(view, top, is_frozen=is_frozen))
        view.check_holds(without(cards_in(play), (top,)))
        melds = play.melds if isinstance(play, GoDown) else (play.cards,)
        wilds = view.rules.melding.wilds
        naturals = max(sum(x not in wilds for x in cards) for cards in melds if top in cards)
        if is_frozen and naturals < 3:
            raise Refusal("discard_must_be_played", self._terms(view, top, is_frozen=True))
        played = view.rules.move_for(play).make(replace(view, cards=view.cards + taken), play, by)
        return [DiscardTaken(view.seat, by, taken, turn_of(view.seat, "play")), *played]

    def read_back(self, action: Action, following: Event | None) -> TakeDiscard | None:
        command = super().read_back(action, following)
        return command and replace(command, count=1)

    def _bar(self, view: View) -> str:
        pile = view.table.discard_pile
        if pile[-1] in view.rules.melding.wilds or pile[-1][0] == THREES:
            return "The pile cannot be taken while a wild card or a three is on top."
        if len(pile) == len(view.cards) == 1:
            return "With one card, you may not take a pile of one."
        return ""

    def _terms(self, view: View, top: Card, *, is_frozen: bool) -> str:
        pair = f"{top} must be played at once, with two natural cards of its rank from your hand"
        if not view.own.is_down:
            least = building_of(view.rules).minimum(view.table, view.seat)
            return f"Your side is not down, so {pair}, in first melds worth {least}."
        if is_frozen:
            return f"The pile is frozen: {pair}."
        return f"To take the pile, {top} must be played at once, in a new meld or on your side's."

    def _first_melds(self, view: View) -> Iterator[tuple[Cards, ...] | None]:
        taken, plan = self.taken(view.table), planner(view)
        yield book_plans.going_down_to_go_out(plan, view.cards, taken)
        more = sum(card not in RED_THREES for card in taken) - 1
        least = building_of(view.rules).minimum(view.table, view.seat)
        yield book_plans.going_down(plan, view.cards, least, taken[-1], more)

    def _plays(self, view: View, top: Card) -> Iterator[Play | GoDown]:
        naturals, wilds = melding_of(view).sort(view.cards)
        alike, meld = naturals.get(top[0], ()), open_melds(view).get(top[0])
        if not view.own.is_down:
            yield from map(GoDown, filter(None, self._first_melds(view) if alike[1:] else ()))
            return
        for wild in range(min(MOST_WILD, len(wilds)) + 1):
            for natural in range(len(alike) + 1):
                cards = (top, *alike[:natural], *wilds[:wild])
                yield LayOff(meld.id, cards) if meld else Meld(cards)


class PassUnlessThePileFits(PassToEndHand):
    """A pass on an empty stock. It is refused if the top discard alone could be laid off."""

    def offer(self, view: View) -> Iterator[Pass]:
        return iter(()) if view.table.stock_count or _must_take(view) else super().offer(view)

    def make(self, view: View, command: Pass, by: By) -> list[Event]:
        events = super().make(view, command, by)
        if _must_take(view):
            top = view.table.discard_pile[-1]
            raise Refusal("discard_must_be_played", f"{top} fits your meld, so take the pile.")
        return events

    def objections(self, rules: Rules) -> Iterator[str]:
        yield from super().objections(rules)
        if not rules.move(TakeThePile):
            yield "it is the whole pile that must be taken in place of a pass"


def _must_take(view: View) -> bool:
    top, taking = view.table.discard_pile[-1], view.rules.move(TakeThePile)
    if not (taking and (meld := open_melds(view).get(top[0]))):
        return False
    return any(allowed(taking, view, [TakeDiscard(play=LayOff(meld.id, (top,)))]))
