"""What a seat must remember to be safe, however often the client is restarted."""

from typing import Literal

from msgspec import Struct

from rummy_client.checks.findings import Finding
from rummy_client.checks.terms import Terms
from rummy_game.sealing import seal_of


class Signed(Struct, frozen=True):
    """A signature, and the head that it names."""

    seq: int
    hash: str
    signature: str


class Failure(Struct, frozen=True):
    hand: int
    findings: list[Finding]
    shown: str


class Kept(Struct):
    game: str
    player: str
    key: str
    entropy: str
    """Empty if another device sat down."""
    invite: str | None
    terms: Terms
    stage: Literal["sitting", "seated", "left", "over"] = "sitting"
    reveal: Signed | None = None
    """The signed reveal. It is made once, so that the entropy is never signed for another head."""
    failure: Failure | None = None
    """The check that failed. It is never cleared, so a server cannot pass on a second try."""
    chosen_seat: int | None = None
    cancelled_before: list[str] = []
    """The tables before this deal that were cancelled after the player had revealed."""
    changed_keys: list[int] | None = None
    """The seats whose player had last used another key. None until the first deal is seen."""

    @property
    def sat_here(self) -> bool:
        return bool(self.entropy)

    @property
    def seal(self) -> str | None:
        return seal_of(self.game, self.key, self.entropy) if self.sat_here else None

    @property
    def is_unfinished(self) -> bool:
        return self.stage in ("sitting", "seated") and not self.failure
