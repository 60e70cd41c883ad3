"""Fetching an export, and reading from it what the log should say about its subject."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Final

import msgspec

from rummy_cli import files
from rummy_cli.mirror.messages import Unfinished
from rummy_cli.mirror.server import Reply, Server
from rummy_cli.mirror.subjects import entry_at, export_path, is_tournament, titled
from rummy_cli.splitting import MAX_OBJECT_BYTES
from rummy_game.events import GameCreated
from rummy_game.results import Effect
from rummy_proof.chain.export import Export, Unreadable, is_a_tournament, read_export
from rummy_proof.log.checkpoints import LogProof
from rummy_proof.log.entries import EndEntry, RulingEntry
from rummy_proof.tournament_audit.export import TournamentExport, read_chain
from rummy_proof.tournament_audit.referee import Departure, replay
from rummy_tournament.events import TournamentCreated

_MOST_SEATS: Final = 100


class Gone(Exception):
    """The server says that it has no such record, or only a damaged one. The text is its answer."""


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
            raise Unfinished(f"{titled(game)} cannot be read: {error}.") from None
        self.checkpoint = extras.log.checkpoint if extras.log else None
        self.effects = [each.effect for each in extras.rulings]

    @cached_property
    def head(self) -> EndEntry:
        """The entry that the game should have, if it has ended."""
        return entry_at(self.export.game, len(self.export.hashes), self.export.hashes[-1])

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

    def _parse(self, value: Any) -> Export:
        return read_export(value)

    def _read(self, value: object) -> Export:
        """A newer release's game still has hashes, which can be compared with an entry."""
        try:
            return self._parse(value)
        except Unreadable as error:
            if not error.hashes_alone:
                raise
            self.unreadable = f"{titled(self.game)} cannot be read: {error}."
            return error.hashes_alone


class TournamentFile(GameFile):
    """The first line of a tournament's export. Its games are not here."""

    @cached_property
    def ends(self) -> list[EndEntry]:
        """The entries that it should have: one for its end, and one for each later ruling."""
        found = []
        with suppress(Departure):
            for record, _, state in replay(TournamentExport.of(self.export)):
                if state.is_over and record.seq == record.last:
                    found.append(entry_at(self.export.game, record.seq, record.hash))
        return found

    @property
    def ended_at(self) -> str | None:
        return self.export.records[-1].at if self.head in self.ends else None

    @property
    def is_public(self) -> bool:
        terms = next((each.event for each in TournamentExport.of(self.export).records), None)
        return isinstance(terms, TournamentCreated) and terms.visibility == "public"

    def possible_entries(self) -> list[EndEntry | RulingEntry]:
        return [*self.ends]

    def _parse(self, value: Any) -> Export:
        if not is_a_tournament(value):
            raise Unreadable("it does not begin with a tournament")
        return read_chain(value)


def file_of(subject: str, text: bytes) -> GameFile:
    return (TournamentFile if is_tournament(subject) else GameFile)(subject, text)


def fetch(server: Server, subject: str, *, with_token: bool) -> GameFile:
    return file_of(subject, content_of(ask_for(server, subject, with_token=with_token)))


def ask_for(server: Server, subject: str, *, with_token: bool) -> Reply:
    """A game's export, or the first line of a tournament's."""
    path, receive = export_path(subject), _first_line if is_tournament(subject) else b"".join
    return server.get(path, with_token=with_token, limit=MAX_OBJECT_BYTES, receive=receive)


def content_of(reply: Reply) -> bytes:
    if reply.status in (404, 410) or reply.problem().code == "game_damaged":
        raise Gone(reply.in_words())
    return reply.content()


def _first_line(pieces: Iterator[bytes]) -> bytes:
    text = bytearray()
    for piece in pieces:
        text += piece
        if b"\n" in piece:
            break
    return bytes(text.partition(b"\n")[0])
