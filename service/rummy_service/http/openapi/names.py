"""The published names of schemas, on which generated clients depend.

A schema has the name of its class, without any final `View`, unless it is listed here.
"""

from typing import Any, Final, get_args, get_origin

from rummy_game.commands import Command, GoDown, Play
from rummy_proof.chain.wire import WireEvent
from rummy_proof.views.hands import Deal, HandRecord
from rummy_proof.views.refusals import RefusedCommand
from rummy_proof.views.tables import GameView, MeldView
from rummy_service.actions.history import ExportFile
from rummy_service.actions.listings import GameListing, ListedSeat
from rummy_service.actions.pages import Page
from rummy_service.actions.player_records import RecordLine
from rummy_service.http.schemas.bodies import PracticeDecks

_NAMES: Final[dict[object, str]] = {
    Command: "Command",
    Deal: "HandRecordDeal",
    ExportFile: "Export",
    GameView: "View",
    ListedSeat: "GameListingSeatsItem",
    MeldView: "TableMeld",
    Page[GameListing]: "GameList",
    Page[HandRecord]: "HandList",
    Page[RecordLine]: "RecordList",
    Play: "Play",
    Play | GoDown: "PlayOnTaking",
    PracticeDecks: "Practice",
    RefusedCommand: "Refusal",
    WireEvent: "Event",
}


def name_of(kind: Any) -> str:
    if kind in _NAMES:
        return _NAMES[kind]
    if get_origin(kind) is Page:
        return f"{name_of(*get_args(kind))}List"
    return str(kind.__name__).removesuffix("View")
