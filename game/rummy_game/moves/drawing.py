"""Starting a turn: from the stock, or from the discard pile."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from rummy_game.cards import Card
from rummy_game.commands import DrawStock, GoDown, LayOff, Meld, Play, TakeDiscard, cards_in
from rummy_game.events import Action, By, DiscardTaken, Event, Phase, StockDrawn, WentDown, turn_of
from rummy_game.moves.tabling import LayMeld, LayOffCards
from rummy_game.rules import Move, Rules, View
from rummy_refusals import Refusal, invalid


class DrawFromStock(Move[DrawStock]):
    command = DrawStock
    begins_with: ClassVar[tuple[type[Action], ...]] = (StockDrawn,)
    phases = ("draw",)
    cards: ClassVar[int] = 1

    def offer(self, view: View) -> Iterator[DrawStock]:
        if view.table.stock_count:
            yield DrawStock()

    def make(self, view: View, command: DrawStock, by: By) -> list[Event]:
        if not view.table.stock_count:
            raise Refusal("stock_empty", "The stock is empty. Take from the discard pile.")
        drawn = StockDrawn(view.seat, by, turn_of(view.seat, "play"))
        return [drawn] * min(self.cards, view.table.stock_count)


class DrawTwo(DrawFromStock):
    """Draws two cards, or one if that is all the stock has."""

    cards = 2

    def objections(self, rules: Rules) -> Iterator[str]:
        if not rules.builds_books:
            yield "hands that grow each turn are for games of books"


class _Take(Move[TakeDiscard]):
    """Takes from the discard pile.

    The opening upcard is taken on the same terms as any discard, but not by a seat that has passed
    on it.
    """

    command = TakeDiscard
    phases: ClassVar[tuple[Phase, ...]] = ("draw", "offer")
    may_go_down: ClassVar[bool] = False

    @abstractmethod
    def _ways(self, view: View) -> Iterator[TakeDiscard]: ...

    @abstractmethod
    def _check(self, view: View, command: TakeDiscard) -> None: ...

    def offer(self, view: View) -> Iterator[TakeDiscard]:
        return iter(()) if view.seat in view.table.passed else self._ways(view)

    def make(self, view: View, command: TakeDiscard, by: By) -> list[Event]:
        self._check(view, command)
        if view.seat in view.table.passed:
            raise Refusal("wrong_phase", "You passed on that card. Draw from the stock.")
        cards = view.table.discard_pile[-command.count :]
        taken = DiscardTaken(view.seat, by, cards, turn_of(view.seat, "play"))
        if command.play is None:
            return [taken]
        if isinstance(command.play, GoDown) and not self.may_go_down:
            raise Refusal("not_in_ruleset", "In this game the `play` is a meld or a lay-off.")
        if cards[0] not in cards_in(command.play):
            raise Refusal("discard_must_be_played", f"The play must include {cards[0]}.")
        move = view.rules.move_for(command.play)
        return [taken, *move.make(_having_taken(view, command.count), command.play, by)]

    def read_back(self, action: Action, following: Event | None) -> TakeDiscard | None:
        if not isinstance(action, DiscardTaken):
            return None
        if isinstance(following, WentDown):
            return TakeDiscard(len(action.cards), GoDown(following.melds))
        return TakeDiscard(len(action.cards), play_behind(following))


class TakeFreely(_Take):
    """The top discard may always be taken. A `play` is shorthand for the next command."""

    def _ways(self, view: View) -> Iterator[TakeDiscard]:
        yield TakeDiscard()

    def _check(self, view: View, command: TakeDiscard) -> None:
        _check_single(command)


class TakeUnlessWild(TakeFreely):
    """The top discard may be taken, unless it is a wild card that a player discarded."""

    def _ways(self, view: View) -> Iterator[TakeDiscard]:
        return iter(()) if self._is_barred(view) else super()._ways(view)

    def _check(self, view: View, command: TakeDiscard) -> None:
        super()._check(view, command)
        if self._is_barred(view):
            raise Refusal("not_in_ruleset", "A wild card that a player threw may not be taken.")

    def _is_barred(self, view: View) -> bool:
        table = view.table
        return table.thrower is not None and table.discard_pile[-1] in view.rules.melding.wilds


class TakeDeep(_Take):
    """The top discard may always be taken. More may be, if the deepest is played at once."""

    def _ways(self, view: View) -> Iterator[TakeDiscard]:
        yield TakeDiscard()
        for count in range(2, len(view.table.discard_pile) + 1):
            yield from (TakeDiscard(count, play) for play in plays_on_taking(view, count))

    def _check(self, view: View, command: TakeDiscard) -> None:
        pile = view.table.discard_pile
        if not 1 <= command.count <= len(pile):
            raise invalid("count", f"The discard pile holds {len(pile)}.")
        if command.count > 1 and command.play is None:
            raise _must_be_played(pile[-command.count])

    def objections(self, rules: Rules) -> Iterator[str]:
        if not (rules.allows(Meld) or rules.allows(LayOff)):
            yield "a deep discard must be played at once, but nothing may be melded or laid off"


@dataclass(frozen=True)
class TakeToPlay(_Take):
    """The top discard may be taken only to be played at once."""

    for_lay_off: bool

    def _ways(self, view: View) -> Iterator[TakeDiscard]:
        for play in plays_on_taking(view):
            if self.for_lay_off or not isinstance(play, LayOff):
                yield TakeDiscard(play=play)

    def _check(self, view: View, command: TakeDiscard) -> None:
        _check_single(command)
        top = view.table.discard_pile[-1]
        if command.play is None:
            raise _must_be_played(top)
        if isinstance(command.play, LayOff) and not self.for_lay_off:
            raise Refusal(
                "discard_must_be_played", f"At this table {top} may be taken only for a new meld."
            )

    def objections(self, rules: Rules) -> Iterator[str]:
        if not (rules.allows(Meld) or (self.for_lay_off and rules.allows(LayOff))):
            yield "the top discard must be played at once, but no move could play it"


def play_behind(event: Event | None) -> Play | None:
    if not isinstance(event, Action):
        return None
    return LayMeld().read_back(event, None) or LayOffCards().read_back(event, None)


def plays_on_taking(view: View, count: int = 1) -> Iterator[Play]:
    """Every meld and lay-off that would use the deepest of `count` discards, in any phase."""
    card, taken = view.table.discard_pile[-count], _having_taken(view, count)
    for move in view.rules.moves:
        yield from move.plays_with(taken, card)


def _having_taken(view: View, count: int) -> View:
    return replace(view, cards=view.cards + view.table.discard_pile[-count:])


def _must_be_played(card: Card) -> Refusal:
    detail = f"{card} may be taken only to be played at once. Send the play along, as `play`."
    return Refusal("discard_must_be_played", detail)


def _check_single(command: TakeDiscard) -> None:
    if command.count != 1:
        raise Refusal("not_in_ruleset", "Only the top discard may be taken in this game.")
