"""Schemas whose published name is not their class's. Generated clients depend on these."""

from typing import Any, Final, get_args, get_origin

from rummy_game.commands import Command, GoDown, Play
from rummy_proof.chain.wire import WireEvent
from rummy_proof.views.hands import Deal, HandRecord
from rummy_proof.views.receipts import ReceiptView
from rummy_proof.views.refusals import RefusedCommand
from rummy_proof.views.tables import ContractView, GameView, MeldView, SeatView
from rummy_service.actions.disputes import DisputeView
from rummy_service.actions.feed import NoticeView
from rummy_service.actions.history import ExportFile
from rummy_service.actions.listings import GameListing, ListedSeat
from rummy_service.actions.pages import Page
from rummy_service.actions.player_records import RecordLine
from rummy_service.actions.replays import ReplayView
from rummy_service.actions.rulesets import RulesetView
from rummy_service.actions.shares import ShareView
from rummy_service.actions.tokens import TokenView
from rummy_service.http.schemas.bodies import PracticeDecks

_NAMES: Final[dict[object, str]] = {
    Command: "Command",
    ContractView: "Contract",
    Deal: "HandRecordDeal",
    DisputeView: "Dispute",
    ExportFile: "Export",
    GameView: "View",
    ListedSeat: "GameListingSeatsItem",
    MeldView: "TableMeld",
    Page[GameListing]: "GameList",
    Page[HandRecord]: "HandList",
    Page[RecordLine]: "RecordList",
    NoticeView: "Notice",
    ShareView: "Share",
    TokenView: "Token",
    Play: "Play",
    Play | GoDown: "PlayOnTaking",
    PracticeDecks: "Practice",
    ReceiptView: "Receipt",
    RefusedCommand: "Refusal",
    ReplayView: "Replay",
    RulesetView: "Ruleset",
    SeatView: "Seat",
    WireEvent: "Event",
}


def name_of(kind: Any) -> str:
    if kind in _NAMES:
        return _NAMES[kind]
    if get_origin(kind) is Page:
        return f"{name_of(*get_args(kind))}List"
    return str(kind.__name__)
