"""A client that takes a signed seat, keeps its evidence and checks every hand.

Start at `Client`, or at `App` to play for users of your own. The manual is docs/python-client.md.

A folder belongs to one server. Where the system has file modes, only its owner can read it.

    player.json            The token, the private keys and the server's keys
    opponents/             The key that each other player last used
    reveals.json           The last hour's reveals that no deal has followed
    feed/place.json        The feed's cursor, and the notices before it that are not yet handled
    app.json, players/     For an app, the server's keys and a folder for each player
    tournaments/*/         receipts.json, partners.json and any export, tournament.ndjson
    games/*/seat.json      The terms, any findings, and the entropy and reveal if it sat down here
    games/*/game.json      The events, with the player's own cards
    games/*/receipts.json  The latest receipt under each key, with that key's endorsements
"""

from rummy_client.api import Api
from rummy_client.app import App
from rummy_client.app_users import User
from rummy_client.checks.findings import Finding
from rummy_client.checks.seat_state import Seen
from rummy_client.checks.tournament_chain import Happening
from rummy_client.client import Client
from rummy_client.entry import Entry
from rummy_client.errors import (
    BadCode,
    BadReply,
    CheckFailed,
    ClientError,
    GameInUse,
    IllegalCommand,
    KeyChanged,
    NotProvable,
    OtherDeviceNeeded,
    Refused,
    SignedOut,
    TableChanged,
    TablesCancelled,
    TooNew,
    Unreachable,
    Unseated,
)
from rummy_client.feed import Notice
from rummy_client.practice import practice_deal
from rummy_client.result import Result
from rummy_client.seat import Seat
from rummy_client.tables import Hosted
from rummy_client.tournament import Tournament

__all__ = [
    "Api",
    "App",
    "BadCode",
    "BadReply",
    "CheckFailed",
    "Client",
    "ClientError",
    "Entry",
    "Finding",
    "GameInUse",
    "Happening",
    "Hosted",
    "IllegalCommand",
    "KeyChanged",
    "NotProvable",
    "Notice",
    "OtherDeviceNeeded",
    "Refused",
    "Result",
    "Seat",
    "Seen",
    "SignedOut",
    "TableChanged",
    "TablesCancelled",
    "TooNew",
    "Tournament",
    "Unreachable",
    "Unseated",
    "User",
    "practice_deal",
]
