"""An event as one caller is sent it."""

from msgspec.structs import replace

from rummy_game.events import FootTaken, HandDealt, RedThreeLaid, StockDrawn
from rummy_game.narration import narrate
from rummy_proof.chain.game_records import GameRecord, exported
from rummy_proof.chain.wire import OwnDraw, OwnHand, WireEvent


def told_to(record: GameRecord, seat: int | None) -> WireEvent:
    """The public event and its text, plus any hidden cards that this seat may see."""
    public, event, hidden = exported(record), record.event, record.private
    if isinstance(event, HandDealt) and seat is not None:
        return replace(public, private=OwnHand(hidden.hands[seat]), text=narrate(event))
    if isinstance(event, FootTaken) and seat == event.seat:
        return replace(public, private=OwnHand(hidden.cards), text=narrate(event))
    if isinstance(event, StockDrawn | RedThreeLaid) and seat == event.seat and hidden.card:
        return replace(public, private=OwnDraw(hidden.card), text=narrate(event, hidden.card))
    return replace(public, text=narrate(event))
