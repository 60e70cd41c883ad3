"""Ending a hand by declaring, and the cut that says which cards are wild in it."""

from collections.abc import Iterator
from dataclasses import replace

from rummy_game.cards import JOKER, PACK, Card, of_rank, spell, without
from rummy_game.commands import Declare
from rummy_game.events import NOBODY, By, Declared, Event
from rummy_game.moves.discarding import check_throw, throwable
from rummy_game.rules import Move, Rules, Twist, View
from rummy_game.rules.groups import Arranged, Arranger
from rummy_game.rules.melding import Melding
from rummy_game.rules.wilds import JOKERS
from rummy_game.table import Table
from rummy_refusals import Refusal


class DeclareAllGrouped(Move[Declare]):
    """All the other cards must be in groups, with two runs of which one is pure."""

    command = Declare
    begins_with = (Declared,)
    phases = ("play",)
    is_the_way_out = True

    def goal(self, table: Table, seat: int | None) -> str:
        return "To declare, group every card, with two runs, one pure."

    def offer(self, view: View) -> Iterator[Declare]:
        spare = list(_arranger(view).declarations(view.cards))
        return (Declare(card) for card in spare if card in throwable(view))

    def make(self, view: View, command: Declare, by: By) -> list[Event]:
        check_throw(view, command.card)
        best = _arranger(view).least(without(view.cards, (command.card,)))
        if lack := _lack(view, best):
            raise Refusal("invalid_declaration", lack)
        return [Declared(view.seat, by, command.card, best.groups, NOBODY)]

    def objections(self, rules: Rules) -> Iterator[str]:
        melding = rules.melding
        if len(rules.pack) >= 3 * len(PACK) or rules.pack.count(JOKER) > 2:
            yield "groups are reckoned for two packs and two jokers at most"
        if melding != Melding(ace_high=True, wilds=melding.wilds):
            yield "groups are reckoned for plain melds, with aces low or high"
        if rules.scoring.wilds != melding.wilds or rules.scoring.joker:
            yield "the scoring must have the melding's wild cards, and count them as nothing"


class WildByCut(Twist):
    """Each card of the cut's rank is wild, or each ace if a joker is cut."""

    cuts = True

    def applied(self, rules: Rules, card: Card) -> Rules:
        wilds = rules.melding.wilds.union(of_rank("A" if card == JOKER else card[0]))
        melding, scoring = replace(rules.melding, wilds=wilds), replace(rules.scoring, wilds=wilds)
        return replace(rules, melding=melding, scoring=scoring)

    def objections(self, rules: Rules) -> Iterator[str]:
        if rules.melding.wilds - JOKERS:
            yield "besides the jokers, only one rank can be wild"
        else:
            cut = self.applied(rules, rules.pack[0])
            yield from (reason for move in cut.moves for reason in move.objections(cut))


def _arranger(view: View) -> Arranger:
    return Arranger(view.rules.melding.wilds, view.rules.scoring.value)


def _lack(view: View, best: Arranged) -> str:
    if not best.groups:
        return "You need a pure run: three or more in a row, with no wild card standing in."
    if not best.has_two_runs:
        return "You need a second run."
    loose = [card for card in best.left if card not in view.rules.melding.wilds]
    return f"That leaves {spell(loose)} in no group." if loose else ""
