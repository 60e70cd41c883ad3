"""Ending a hand by knocking."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from rummy_game.cards import PACK, Card, Cards, face_value, suit, without
from rummy_game.commands import Knock
from rummy_game.events import NOBODY, Action, BigGinShown, By, Event, Knocked
from rummy_game.moves.discarding import check_throw, throwable
from rummy_game.rules import Move, Rules, Twist, View, deadwood
from rummy_game.rules.deadwood import BIT, cards_of, mask_of, melds_of
from rummy_game.rules.melding import Melding
from rummy_game.rules.showdown import GinScoring, Showdown, deadwood_count
from rummy_game.table import Table
from rummy_refusals import Refusal, invalid


class KnockAnyTime(Move[Knock]):
    """A knock with any count. The knocker's best melds are used, whichever melds they name."""

    command = Knock
    begins_with: ClassVar[tuple[type[Action], ...]] = (Knocked,)
    phases = ("play",)
    is_the_way_out = True

    def goal(self, table: Table, seat: int | None) -> str:
        return "Knock when yours may be the lowest count."

    def offer(self, view: View) -> Iterator[Knock]:
        return map(Knock, throwable(view))

    def make(self, view: View, command: Knock, by: By) -> list[Event]:
        card = _thrown(view, command)
        _named_melds(view, command)
        return [Knocked(view.seat, by, card, _best_melds(view, command)[0], NOBODY)]

    def objections(self, rules: Rules) -> Iterator[str]:
        if (rules.pack, rules.melding, rules.scoring.ace) != (PACK, Melding(ace_high=False), 1):
            yield "deadwood is reckoned for one pack and plain melds, with aces low and worth 1"


class KnockAfterFirstTurn(KnockAnyTime):
    def goal(self, table: Table, seat: int | None) -> str:
        return "After your first turn, knock when yours may be the lowest count."

    def offer(self, view: View) -> Iterator[Knock]:
        return super().offer(view) if view.own.has_drawn else iter(())

    def make(self, view: View, command: Knock, by: By) -> list[Event]:
        if not view.own.has_drawn:
            raise Refusal("wrong_phase", "Nobody may knock in their first turn of a hand.")
        return super().make(view, command, by)


@dataclass(frozen=True)
class KnockWithin(KnockAnyTime):
    """The knocker needs deadwood within a limit, and may choose their melds.

    Where the scoring has a bonus for Big Gin, a knock may also throw no card.
    """

    begins_with = (Knocked, BigGinShown)

    limit: int

    def goal(self, table: Table, seat: int | None) -> str:
        return f"Knock on a count of {self.limit}{' or less' if self.limit else ''}."

    def offer(self, view: View) -> Iterator[Knock]:
        within = deadwood.after_throwing(mask_of(view.cards), self.limit)
        if _has_big_gin(view) and not deadwood.least(view.cards)[1]:
            yield Knock()
        yield from (Knock(x) for x in (throwable(view) if within else ()) if BIT[x] in within)

    def make(self, view: View, command: Knock, by: By) -> list[Event]:
        is_big_gin = command.card is None and _has_big_gin(view)
        thrown = () if is_big_gin else (_thrown(view, command),)
        named = _named_melds(view, command)
        melds = _best_melds(view, command)[0] if named is None else named
        left = without(view.cards, sum(melds, thrown))
        count = deadwood.value_of(mask_of(left))
        if not thrown:
            if count:
                detail = f"That leaves {count}. Name a `card` to throw, or have all in melds."
                raise Refusal("too_much_deadwood", detail)
            return [BigGinShown(view.seat, by, melds, NOBODY)]
        if count > self.limit:
            allowed = f"on {self.limit} or less" if self.limit else "only with no deadwood"
            raise Refusal("too_much_deadwood", f"That leaves {count}. You may knock {allowed}.")
        return [Knocked(view.seat, by, thrown[0], melds, NOBODY)]

    def with_hands_open(
        self, view: View, command: Knock, events: list[Event], hands: tuple[Cards, ...]
    ) -> list[Event]:
        """If the knocker named no melds, pick among their best the ones worst for the defender."""
        knock = events[0]
        if command.melds is not None or not isinstance(knock, Knocked):
            return events

        def against(choice: Knocked) -> int:
            shown = view.rules.scoring.showdown(replace(view.table, knock=choice), kept)
            return deadwood_count(shown[view.table.left_of(view.seat)])

        kept = tuple(
            without(cards, [knock.card] if seat == view.seat else [])
            for seat, cards in enumerate(hands)
        )
        return [
            max((replace(knock, melds=each) for each in _best_melds(view, command)), key=against)
        ]


class LimitByUpcard(Twist):
    """The upcard's value is the limit, and an ace allows only gin. A spade doubles the points."""

    def applied(self, rules: Rules, card: Card) -> Rules:
        assert isinstance(rules.scoring, Showdown)
        knock = KnockWithin(0 if card[0] == "A" else face_value(card))
        return dataclasses.replace(
            rules,
            moves=tuple(knock if move.command is Knock else move for move in rules.moves),
            scoring=dataclasses.replace(rules.scoring, is_doubled=suit(card) == "S"),
        )

    def objections(self, rules: Rules) -> Iterator[str]:
        if not (rules.move(KnockWithin) and isinstance(rules.scoring, Showdown)):
            yield "the upcard sets a limit for knocking, but this game has none"


def _has_big_gin(view: View) -> bool:
    scoring = view.rules.scoring
    return isinstance(scoring, GinScoring) and scoring.big_gin_bonus is not None


def _thrown(view: View, command: Knock) -> Card:
    if command.card is None:
        raise invalid("card", "Name the card to throw. This table has no Big Gin.")
    check_throw(view, command.card)
    return command.card


def _named_melds(view: View, command: Knock) -> tuple[Cards, ...] | None:
    if command.melds is None:
        return None
    view.check_holds(sum(command.melds, (command.card,) if command.card else ()))
    return tuple(view.rules.melding.arrange(meld).cards for meld in command.melds)


def _best_melds(view: View, command: Knock) -> list[tuple[Cards, ...]]:
    kept = mask_of(card for card in view.cards if card != command.card)
    return [tuple(map(cards_of, x.groups)) for x in deadwood.best_arrangements(melds_of(kept))]
