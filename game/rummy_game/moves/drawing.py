"""Starting a turn: from the stock, or from the discard pile."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rummy_game.cards import Card
from rummy_game.commands import DrawStock, LayOff, TakeDiscard, name_of
from rummy_game.events import By, DiscardTaken, Event, StockDrawn, turn_of
from rummy_game.moves import Move
from rummy_game.moves.tabling import plays_with
from rummy_game.refusals import Refusal, invalid
from rummy_game.views import View


class DrawFromStock(Move[DrawStock]):
    command = DrawStock
    phases = ("draw",)

    def offer(self, view: View) -> Iterator[DrawStock]:
        if view.table.stock_count:
            yield DrawStock()

    def make(self, view: View, command: DrawStock, by: By) -> list[Event]:
        if not view.table.stock_count:
            raise Refusal("stock_empty", "The stock is empty. Take from the discard pile.")
        return [StockDrawn(view.seat, by, turn_of(view.seat, "play"))]


class TakeFreely(Move[TakeDiscard]):
    """The top discard may always be taken. A `play` is shorthand for the next command."""

    command = TakeDiscard
    phases = ("draw", "offer")

    def offer(self, view: View) -> Iterator[TakeDiscard]:
        if view.seat not in view.table.passed:
            yield TakeDiscard()

    def make(self, view: View, command: TakeDiscard, by: By) -> list[Event]:
        _check_single(command)
        if view.seat in view.table.passed:
            raise Refusal("wrong_phase", "You passed on that card. Draw from the stock.")
        return _take(view, command, by)


class TakeDeep(Move[TakeDiscard]):
    """The top discard is free. More may be taken if the deepest is played at once."""

    command = TakeDiscard
    phases = ("draw",)

    def offer(self, view: View) -> Iterator[TakeDiscard]:
        yield TakeDiscard()
        held = set(view.cards)
        for count, card in enumerate(reversed(view.table.discard_pile), 1):
            held.add(card)
            if count > 1:
                yield from (TakeDiscard(count, play) for play in plays_with(view, card, held))

    def make(self, view: View, command: TakeDiscard, by: By) -> list[Event]:
        pile = view.table.discard_pile
        if not 1 <= command.count <= len(pile):
            raise invalid("count", f"The discard pile holds {len(pile)}.")
        if command.count > 1 and command.play is None:
            raise _must_be_played(pile[-command.count])
        return _take(view, command, by)


@dataclass(frozen=True)
class TakeToPlay(Move[TakeDiscard]):
    """The top discard may be taken only to be played at once."""

    command = TakeDiscard
    phases = ("draw",)

    for_lay_off: bool

    def offer(self, view: View) -> Iterator[TakeDiscard]:
        top = view.table.discard_pile[-1]
        for play in plays_with(view, top, {top, *view.cards}):
            if self.for_lay_off or not isinstance(play, LayOff):
                yield TakeDiscard(play=play)

    def make(self, view: View, command: TakeDiscard, by: By) -> list[Event]:
        _check_single(command)
        top = view.table.discard_pile[-1]
        if command.play is None:
            raise _must_be_played(top)
        if isinstance(command.play, LayOff) and not self.for_lay_off:
            raise Refusal(
                "discard_must_be_played", f"At this table {top} may be taken only for a new meld."
            )
        return _take(view, command, by)


def _must_be_played(card: Card) -> Refusal:
    detail = f"{card} may be taken only to be played at once. Send the play along, as `play`."
    return Refusal("discard_must_be_played", detail)


def _check_single(command: TakeDiscard) -> None:
    if command.count != 1:
        raise Refusal("not_in_ruleset", "Only the top discard may be taken in this game.")


def _take(view: View, command: TakeDiscard, by: By) -> list[Event]:
    cards = view.table.discard_pile[-command.count :]
    taken = DiscardTaken(view.seat, by, cards, turn_of(view.seat, "play"))
    if command.play is None:
        return [taken]
    if cards[0] not in command.play.cards:
        raise Refusal("discard_must_be_played", f"The play must include {cards[0]}.")
    moves = [move for move in view.rules.moves if isinstance(command.play, move.command)]
    if not moves:
        raise Refusal("not_in_ruleset", f"There is no {name_of(command.play)} in this game.")
    return [taken, *moves[0].make(replace(view, cards=view.cards + cards), command.play, by)]
