"""The text of the log's entries."""

import re
from hashlib import sha256
from typing import Final, Literal, NamedTuple, TypeAlias

from rummy_game.results import Effect

_ID: Final = r"([A-Za-z0-9_-][A-Za-z0-9_.-]{0,63})"
_HASH: Final = r"([0-9a-f]{64})"
_END: Final = re.compile(rf"(game|tournament) {_ID} ([1-9][0-9]{{0,9}}) {_HASH}")
_RULING: Final = re.compile(rf"ruling {_ID} {_HASH} (void|stands|forfeit-(?:0|[1-9][0-9]?))")
_PRIVATE: Final = re.compile(rf"private {_HASH}")


class EndEntry(NamedTuple):
    """Something ended at event `seq`."""

    kind: Literal["game", "tournament"]
    id: str
    seq: int
    hash: str

    def __str__(self) -> str:
        return f"{self.kind} {self.id} {self.seq} {self.hash}"


class RulingEntry(NamedTuple):
    """The operator ruled on a game. `hash` is that of the game's last event."""

    game: str
    hash: str
    effect: Effect

    def __str__(self) -> str:
        return f"ruling {self.game} {self.hash} {self.effect}"


class PrivateEntry(NamedTuple):
    """An entry that is not public. Only those who know its text can recognise it."""

    digest: str

    def __str__(self) -> str:
        return f"private {self.digest}"


Entry: TypeAlias = EndEntry | RulingEntry | PrivateEntry


def as_published(entry: EndEntry | RulingEntry, *, is_public: bool) -> bytes:
    """The bytes that the log holds for an entry."""
    text = str(entry).encode()
    return text if is_public else str(PrivateEntry(sha256(text).hexdigest())).encode()


def read_entry(published: bytes) -> Entry | None:
    """None if the text is of no kind that this release knows."""
    text = published.decode("ascii", errors="replace")
    if found := _END.fullmatch(text):
        kind: Literal["game", "tournament"] = "game" if found[1] == "game" else "tournament"
        return EndEntry(kind, found[2], int(found[3]), found[4])
    if found := _RULING.fullmatch(text):
        return RulingEntry(found[1], found[2], Effect.read(found[3]))
    if found := _PRIVATE.fullmatch(text):
        return PrivateEntry(found[1])
    return None
