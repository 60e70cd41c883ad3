"""Saving a tournament's whole export to disk, since it may be too large for memory."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from urllib3.exceptions import ProtocolError

from rummy_cli.mirror.exports import TournamentFile, content_of
from rummy_cli.mirror.messages import Unfinished
from rummy_cli.mirror.parts import Parts
from rummy_cli.mirror.subjects import export_path, named
from rummy_cli.splitting import MAX_OBJECT_BYTES

_LARGEST: Final = 2**36
_SPARE_LINES: Final = 100
"""A few lines too many are left for the audit to name."""


class Download:
    """It is at `path` until the next one is made. Raises `Gone` or `Unfinished`."""

    def __init__(self, parts: Parts, subject: str, *, with_token: bool) -> None:
        self._show, self._subject = parts.show, subject
        self.path: Path = parts.folder.download()
        self.is_cut_short = False
        """The server also breaks the connection after a whole export that lacks a game."""
        self.lines = 0
        reply = parts.server.get(
            export_path(subject), with_token=with_token, limit=_LARGEST, receive=self._save
        )
        self.file = TournamentFile(subject, content_of(reply))

    def _save(self, pieces: Iterator[bytes]) -> bytes:
        """Returns the first line."""
        self.lines, self.is_cut_short = 0, False
        first, most = b"", 1
        with self.path.open("wb") as out:
            try:
                for line in self._lines(pieces):
                    if not self.lines:
                        first, most = line, 2 * line.count(b'"game_set"') + _SPARE_LINES
                    if self.lines > most:
                        raise self._too_long()
                    out.write(line + b"\n")
                    self.lines += 1
                    self._show(f"Fetching {named(self._subject)}: {self.lines:,} lines")
            except ProtocolError:
                if not self.lines:
                    raise
                self.is_cut_short = True
            out.flush()
            os.fsync(out.fileno())
        return first

    def _lines(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        held = bytearray()
        for piece in pieces:
            *whole, rest = piece.split(b"\n")
            for end in whole:
                yield bytes(held + end)
                held.clear()
            held += rest
            if len(held) > MAX_OBJECT_BYTES:
                raise self._too_long()
        if held:
            yield bytes(held)

    def _too_long(self) -> Unfinished:
        return Unfinished(f"The export of {named(self._subject)} is too long.")
