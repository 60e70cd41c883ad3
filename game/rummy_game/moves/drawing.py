"""Starting a turn: from the stock, or from the discard pile."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rummy_game.commands import DrawStock, LayOff, TakeDiscard
from rummy_game.events import By, DiscardTaken, Event, StockDrawn, turn_of
from rummy_game.moves import Move
from rummy_game.moves.tabling import make_play, plays
from rummy_game.refusals import Refusal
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
    phases = ("draw",)

    def offer(self, view: View) -> Iterator[TakeDiscard]:
        yield TakeDiscard()

    def make(self, view: View, command: TakeDiscard, by: By) -> list[Event]:
        _check_single(command)
        return _take(view, command, by)


@dataclass(frozen=True)
class TakeToPlay(Move[TakeDiscard]):
    """The top discard may be taken only to be played at once."""

    command = TakeDiscard
    phases = ("draw",)

    for_lay_off: bool

    def offer(self, view: View) -> Iterator[TakeDiscard]:
        top = view.table.discard_pile[-1]
        for play in plays(after_taking(view, 1)):
            if top in play.cards and (self.for_lay_off or not isinstance(play, LayOff)):
                yield TakeDiscard(play=play)

    def make(self, view: View, command: TakeDiscard, by: By) -> list[Event]:
        _check_single(command)
        top = view.table.discard_pile[-1]
        if command.play is None:
            raise Refusal(
                "discard_must_be_played",
                f"{top} may be taken only to be played at once. Send the play along, as `play`.",
            )
        if isinstance(command.play, LayOff) and not self.for_lay_off:
            raise Refusal(
                "discard_must_be_played", f"At this table {top} may be taken only for a new meld."
            )
        return _take(view, command, by)


def after_taking(view: View, count: int) -> View:
    """The view with the top `count` discards in hand, for trying out plays."""
    return replace(view, cards=view.cards + view.table.discard_pile[-count:])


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
    return [taken, *make_play(after_taking(view, command.count), command.play, by)]
