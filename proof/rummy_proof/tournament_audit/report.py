"""What the audit of a tournament says."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rummy_proof.audit.report import CheckedReceipt, Topic, Verdict
from rummy_proof.chain import findings
from rummy_tournament.events import Format
from rummy_tournament.state import Status

Code: TypeAlias = findings.Code | Literal["wrong_pairing", "wrong_game", "extra_game"]
Matter: TypeAlias = Literal[
    "entries", "seeding", "withdrawal", "forfeit", "stop", "ruling", "cancellation", "keys"
]


class TournamentFinding(Struct, frozen=True):
    seq: int
    """The place of the tournament's event in the file."""
    code: Code
    detail: str
    game: str | None = None
    """The game that it is about, if any."""


class OnTrust(Struct, frozen=True):
    """Something that rests on the server's word."""

    topic: Matter
    detail: str


class CheckedGame(Struct, frozen=True):
    game: str
    verdict: Verdict
    """That of the game's own audit."""
    unproved: list[Topic]
    """For a game that was dealt, the topics that its own report does not prove."""


class CheckedStanding(Struct, frozen=True):
    """As in a tournament's view, but for the names, which no export has."""

    entry: int
    players: tuple[str, ...]
    rank: int
    points: float
    opponents: float
    forfeits: int
    margin: int
    reached: int | None


class TournamentReport(Struct, frozen=True):
    tournament: str
    verdict: Verdict
    """`unauthenticated`: nothing is wrong, but no trusted key signed its last event, or a game's.
    `incomplete`: nothing is wrong, but something that bears on it could not be checked."""
    findings: list[TournamentFinding]
    """Earliest first."""
    verified_through: int
    """The `seq` of the last event before any finding."""
    complete: bool
    """Whether it is over, and was checked to its end."""
    format: Format | None
    status: Status | None
    round: int
    standings: list[CheckedStanding]
    """Worked out again, the best first. Empty if there is any finding."""
    champion: int | None
    games: list[CheckedGame]
    on_trust: list[OnTrust]
    key: str | None
    """The trusted key that signed the tournament's last event."""
    logged: int | None
    """Its index in the public log, if the file proves one under a trusted key."""
    receipts: list[CheckedReceipt]
    """What became of each receipt that was given for the tournament itself."""
    unchecked: list[str]
