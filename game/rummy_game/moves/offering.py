"""Playing from a card on offer, as in Conquian. No card is ever drawn into the hand.

The card on offer is the top of the discard pile. A seat uses it by arranging all its melds anew,
or lets it go. The cards under it are buried.
"""

from collections.abc import Iterator
from typing import Any, Final

from rummy_game.cards import Card, Cards, in_order, spell, without
from rummy_game.commands import Arrange, Discard, DrawStock, Force, Pass, cards_in
from rummy_game.events import (
    NOBODY,
    Arranged,
    By,
    CardTurned,
    Discarded,
    Event,
    Forced,
    Passed,
    Phase,
    turn_of,
)
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.passing import Passing, PassToEndHand
from rummy_game.rules import Move, Rules, View
from rummy_game.rules.arrangements import Arrangement, arrangements
from rummy_game.table import Table
from rummy_refusals import Refusal

_WITH_AN_OFFER: Final[tuple[Phase, ...]] = ("draw", "turned", "forced")


def card_on_offer(table: Table) -> Card | None:
    """None before the first card is turned, and once the seat in turn has used the card."""
    has_one = table.discard_pile and table.now.phase in _WITH_AN_OFFER
    return table.discard_pile[-1] if has_one else None


def melded_by(table: Table, seat: int) -> Cards:
    return tuple(card for meld in table.melds_of(seat) for card in meld.cards)


def can_be_forced(view: View) -> set[Card]:
    """The cards that extend one of the other seat's melds as it lies."""
    theirs = view.table.melds_of(view.table.left_of(view.seat))
    return {card for meld in theirs for card in view.rules.melding.openings(meld)}


class _TurnUp(Move[DrawStock]):
    command = DrawStock
    begins_with = (CardTurned,)
    phases = ("draw",)

    def offer(self, view: View) -> Iterator[DrawStock]:
        if view.table.stock_count:
            yield DrawStock()

    def make(self, view: View, command: DrawStock, by: By) -> list[Event]:
        if not view.table.stock_count:
            raise Refusal("stock_empty", "The stock is empty. Pass, and the hand is drawn.")
        # A move cannot see the stock, so the dealer fills in the card.
        return [CardTurned(view.seat, by, "", turn_of(view.seat, "turned"))]


class _PassItOn(Passing):
    phases = ("turned",)

    def make(self, view: View, command: Pass, by: By) -> list[Event]:
        return [Passed(view.seat, by, turn_of(view.table.left_of(view.seat), "draw"))]


class _UseIt(Move[Arrange]):
    """An arrangement that takes the last card of the hand wins. A discard of it does not."""

    command = Arrange
    begins_with = (Arranged,)
    phases = _WITH_AN_OFFER
    is_the_way_out = True

    def goal(self, table: Table, seat: int | None) -> str:
        worth = f" This hand is worth {table.hands_drawn + 1} points."
        return "Meld all your cards and one more." + (worth if table.hands_drawn else "")

    def seat_out(self, table: Table) -> int | None:
        return table.arranged_out

    def what_is_due(self, view: View) -> str:
        card = card_on_offer(view.table)
        match view.table.now.phase:
            case "play":
                return "You have used the card on offer. Now discard."
            case "forced":
                return f"{card} is forced on you, so you must use it."
            case "turned":
                return f"Use {card}, or pass it."
        return f"Use {card}, or turn up the next card." if card else "Turn up a card first."

    def offer(self, view: View) -> Iterator[Arrange]:
        """Every arrangement. Winning ones come first, and then those that change the least."""
        if not (card := card_on_offer(view.table)):
            return iter(())
        lying = [set(meld.cards) for meld in view.table.melds_of(view.seat)]
        # Melds come out in the order of these cards, so those that lie keep their places.
        needed = (*melded_by(view.table, view.seat), card)

        def change(melds: Arrangement) -> tuple[bool, int, int]:
            from_hand = sum(map(len, melds)) - len(needed)
            broken = sum(not any(map(old.issubset, melds)) for old in lying)
            return from_hand < len(view.cards), from_hand, broken

        return map(
            Arrange, sorted(arrangements(view.rules.melding, needed, view.cards), key=change)
        )

    def make(self, view: View, command: Arrange, by: By) -> list[Event]:
        if not (card := card_on_offer(view.table)):
            raise Refusal("wrong_phase", self.what_is_due(view))
        named, melded = cards_in(command), melded_by(view.table, view.seat)
        for each in named:
            if named.count(each) > 1:
                raise Refusal("invalid_meld", f"You named {each} twice.")
        if card not in named:
            raise Refusal(
                "discard_must_be_played", f"Your melds must hold {card}, which is on offer."
            )
        if left_out := [each for each in melded if each not in named]:
            detail = f"Name all your melds. Once melded, {spell(left_out)} must stay in one."
            raise Refusal("invalid_meld", detail)
        view.check_holds(from_hand := without(named, (card, *melded)))
        melds = tuple(view.rules.melding.arrange(meld).cards for meld in command.melds)
        then = NOBODY if len(from_hand) == len(view.cards) else turn_of(view.seat, "play")
        return [Arranged(view.seat, by, card, in_order(from_hand), melds, then)]

    def objections(self, rules: Rules) -> Iterator[str]:
        if rules.moves != PLAY_FROM_AN_OFFER or rules.twist:
            yield "a game with a card on offer has no other moves, and no twist"
        if rules.melding.wilds or len(set(rules.pack)) < len(rules.pack):
            yield "melds are arranged anew only with one pack and no wild cards"


class _ForceIt(Move[Force]):
    command = Force
    begins_with = (Forced,)
    phases = ("draw", "turned", "play")

    def offer(self, view: View) -> Iterator[Force]:
        cards = view.cards if view.table.now.phase == "play" else view.table.discard_pile[-1:]
        return map(Force, filter(can_be_forced(view).__contains__, cards))

    def make(self, view: View, command: Force, by: By) -> list[Event]:
        if from_hand := view.table.now.phase == "play":
            view.check_holds((command.card,))
        elif command.card != card_on_offer(view.table):
            detail = "Force the card on offer. One from your hand goes only in place of a discard."
            raise Refusal("wrong_phase", detail)
        if command.card not in can_be_forced(view):
            detail = f"{command.card} does not extend one of their melds as it lies."
            raise Refusal("invalid_lay_off", detail)
        then = turn_of(view.table.left_of(view.seat), "forced")
        return [Forced(view.seat, by, command.card, from_hand, then)]


class _OfferADiscard(DiscardCard):
    def make(self, view: View, command: Discard, by: By) -> list[Event]:
        view.check_holds((command.card,))
        then = turn_of(view.table.left_of(view.seat), "draw")
        return [Discarded(view.seat, by, command.card, then)]


PLAY_FROM_AN_OFFER: Final[tuple[Move[Any], ...]] = (
    _UseIt(),
    _TurnUp(),
    _PassItOn(),
    PassToEndHand(),
    _OfferADiscard(),
    _ForceIt(),
)
