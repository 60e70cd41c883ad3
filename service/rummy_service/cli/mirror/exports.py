"""Fetching a game's export, and reading from it what the log should say about the game."""

from functools import cached_property
from typing import Final, Self

import msgspec

from rummy_game.events import GameCreated
from rummy_game.results import Effect
from rummy_proof.chain.export import Export, Unreadable, read_export
from rummy_proof.log.checkpoints import LogProof
from rummy_proof.log.entries import EndEntry, RulingEntry
from rummy_service.cli import files
from rummy_service.cli.mirror.messages import Unfinished
from rummy_service.cli.mirror.server import Server
from rummy_service.cli.splitting import MAX_OBJECT_BYTES

_MOST_SEATS: Final = 100


class Gone(Exception):
    """The server says that it has no such game, or only a damaged one. The text is its answer."""


class _Ruling(msgspec.Struct):
    effect: Effect


class _Extras(msgspec.Struct):
    log: LogProof | None = None
    rulings: list[_Ruling] = []


class GameFile:
    """An export, which has not been audited. Raises `Unfinished` if it is no export at all."""

    def __init__(self, game: str, text: bytes) -> None:
        self.game, self.unreadable = game, ""
        try:
            value = files.parsed(text)
            self.text = msgspec.json.encode(value)
            self.export = self._read(value)
            extras = msgspec.convert(value, _Extras)
        except (Unreadable, msgspec.ValidationError) as error:
            raise Unfinished(f"Game {game} cannot be read: {error}.") from None
        self.checkpoint = extras.log.checkpoint if extras.log else None
        self.effects = [each.effect for each in extras.rulings]

    @classmethod
    def fetch(cls, server: Server, game: str, *, with_token: bool) -> Self:
        path = f"/v1/games/{game}/export"
        reply = server.get(path, with_token=with_token, limit=MAX_OBJECT_BYTES)
        if reply.status in (404, 410) or reply.problem().code == "game_damaged":
            raise Gone(reply.in_words())
        return cls(game, reply.content())

    @cached_property
    def head(self) -> EndEntry:
        """The entry that the game should have, if it has ended."""
        return EndEntry("game", self.export.game, len(self.export.hashes), self.export.hashes[-1])

    @property
    def ended_at(self) -> str | None:
        return self.export.records[-1].at if self.export.has_ended else None

    @property
    def is_public(self) -> bool:
        return (setup := self._setup) is not None and setup.visibility == "public"

    def possible_entries(self) -> list[EndEntry | RulingEntry]:
        """The game's own entry, and that of every ruling which could be made on it."""
        seats = range(min(self._setup.seats, _MOST_SEATS) if self._setup else 0)
        effects = [Effect("void"), Effect("stands"), *(Effect("forfeit", x) for x in seats)]
        return [self.head, *(RulingEntry(self.game, self.head.hash, each) for each in effects)]

    @property
    def _setup(self) -> GameCreated | None:
        first = self.export.records[0].event if self.export.records else None
        return first if isinstance(first, GameCreated) else None

    def _read(self, value: object) -> Export:
        """A newer release's game still has hashes, which can be compared with an entry."""
        try:
            return read_export(value)
        except Unreadable as error:
            if not error.hashes_alone:
                raise
            self.unreadable = f"Game {self.game} cannot be read: {error}."
            return error.hashes_alone
