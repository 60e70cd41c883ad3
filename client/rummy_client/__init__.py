"""A client that takes a signed seat, keeps its evidence and checks every hand.

Start at `Client`. The manual is docs/python-client.md.
"""

from rummy_client.api import Api
from rummy_client.checks.findings import Finding
from rummy_client.checks.sight import Seen
from rummy_client.client import Client
from rummy_client.errors import (
    BadReply,
    CheckFailed,
    ClientError,
    GameInUse,
    IllegalCommand,
    KeyChanged,
    NotProvable,
    Refused,
    TooNew,
    Unreachable,
)
from rummy_client.result import Result
from rummy_client.seat import Seat

__all__ = [
    "Api",
    "BadReply",
    "CheckFailed",
    "Client",
    "ClientError",
    "Finding",
    "GameInUse",
    "IllegalCommand",
    "KeyChanged",
    "NotProvable",
    "Refused",
    "Result",
    "Seat",
    "Seen",
    "TooNew",
    "Unreachable",
]
