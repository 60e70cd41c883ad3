"""An event as one caller is sent it."""

from msgspec.structs import replace

from rummy_game.narration import narrate
from rummy_game.transfers import face_down_cards, face_down_source
from rummy_proof.chain.game_records import GameRecord, exported
from rummy_proof.chain.wire import OwnDraw, OwnHand, WireEvent


def told_to(record: GameRecord, seat: int | None) -> WireEvent:
    """The public event and its text, plus any hidden cards that this seat may see."""
    public, event, hidden = exported(record), record.event, record.private
    if not (source := face_down_source(event, seat)):
        return replace(public, text=narrate(event))
    if source == "stock":
        return replace(public, private=OwnDraw(hidden.card), text=narrate(event, hidden.card))
    return replace(
        public, private=OwnHand(face_down_cards(event, hidden, seat)), text=narrate(event)
    )
