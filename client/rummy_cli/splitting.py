"""Cutting a file into the JSON objects that it holds, with few of them in memory at a time.

They may stand one on each line, in a list, or one after another. Nothing is parsed here.
"""

import json
import re
from collections.abc import Iterator
from functools import partial
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Final, NamedTuple

from rummy_proof.chain.export import MAX_UPLOAD_BYTES, Unreadable
from rummy_proof.json_text import MAX_VALUES, NOT_UNICODE

# Room for the longest signed game, re-indented or saved as UTF-16.
MAX_OBJECT_BYTES: Final = 4 * MAX_UPLOAD_BYTES
_CHUNK: Final = 2**20

_EMPTY: Final = re.compile(rb"\s*+(\[\s*+\]\s*+)?")
_BETWEEN_OBJECTS: Final = re.compile(rb"[\s,\[\]]*+")
_UP_TO_A_BRACE: Final = re.compile(rb'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+')


class Source(NamedTuple):
    """Where an object is in a file. If `line` and `item` are both None, it is the only object."""

    path: Path
    line: int | None = None
    """The line number, in a file with one object on each line."""
    item: int | None = None
    """The object's position, counted from 1, in any other file."""

    def __str__(self) -> str:
        place = f", line {self.line}" if self.line else f", item {self.item}" if self.item else ""
        return repr(str(self.path)) + place


def objects_in(path: Path) -> Iterator[tuple[Source, bytes]]:
    """Yield each object's source and UTF-8 text.

    It yields at least once, or raises `Unreadable`. It also raises that if it cannot read further.
    """
    try:
        with open(0, "rb", closefd=False) if path == Path("-") else path.open("rb") as file:
            encoding = json.detect_encoding(file.peek(4)[:4])
            yield from _split(path, TextIOWrapper(file, encoding, newline=""))
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from None
    except UnicodeError:
        raise Unreadable(f"it is not JSON: {NOT_UNICODE}") from None


def _split(path: Path, file: TextIOWrapper) -> Iterator[tuple[Source, bytes]]:
    """Split by lines if the first line is a whole object, and otherwise by braces.

    Lines are preferred, because a corrupt line then hides no other.
    """
    begun = bytearray(file.read(1).encode())
    while begun.isspace() and len(begun) < 1000 and (character := file.read(1)):
        begun += character.encode()
    # A list may be a single line that is far longer than any game.
    if not begun.endswith(b"["):
        number = len(begun.splitlines())
        begun += _line(file)
        lines = enumerate(iter(partial(_line, file), b""), number + 1)
        filled = ((Source(path, line=n), text) for n, text in lines if text.strip())
        if _is_an_object(begun) and (second := next(filled, None)):
            yield from chain([(Source(path, line=number), bytes(begun)), second], filled)
            return
    for item, text in _Scanner(begun, file).objects():
        yield Source(path, item=item), text


def _line(file: TextIOWrapper) -> bytes:
    _check_size(line := file.readline(MAX_OBJECT_BYTES + 1).encode())
    return line


def _is_an_object(line: bytearray) -> bool:
    """Judge by the braces alone, so that a corrupt first game does not make the rest unreadable."""
    return line.rstrip().endswith(b"}") and line.count(b"{") == line.count(b"}")


def _check_size(text: bytes | bytearray) -> None:
    if len(text) > MAX_OBJECT_BYTES:
        raise Unreadable(f"it is over {MAX_OBJECT_BYTES // 2**20} MiB, more than any game")


class _Scanner:
    """Finds the outermost objects by their braces. `_held` starts where the last one ended."""

    def __init__(self, begun: bytearray, file: TextIOWrapper) -> None:
        self._held, self._file = begun, file

    def objects(self) -> Iterator[tuple[int | None, bytes]]:
        """Yield each object with its position, or with None if the file holds nothing else."""
        item = open_lists = 0
        start = self._skip(_BETWEEN_OBJECTS, 0)
        while end := self._end_of_object(start):
            open_lists += self._held.count(b"[", 0, start) - self._held.count(b"]", 0, start)
            text, item = bytes(self._held[start:end]), item + 1
            del self._held[:end]
            start = self._skip(_BETWEEN_OBJECTS, 0)
            is_alone = item == 1 and start == len(self._held)
            yield None if is_alone else item, text
        if not item and _EMPTY.fullmatch(self._held):
            is_a_list = b"[" in self._held
            raise Unreadable("its list is empty" if is_a_list else "it is not JSON: it is empty")
        if not item:
            while self._read_more():
                pass
            # No object was found. Yield the whole text, because the parser can best say what is
            # wrong.
            yield None, bytes(self._held)
        elif start < len(self._held):
            raise Unreadable(f"what follows item {item} is not a whole JSON object")
        elif open_lists + self._held.count(b"[") != self._held.count(b"]"):
            raise Unreadable(f"its list is cut short or spoilt after item {item}")

    def _end_of_object(self, at: int) -> int | None:
        """The index just past the object that starts at `at`, or None if no whole object does."""
        depth = 0
        for _ in range(MAX_VALUES):
            match self._held[at : at + 1]:
                case b"{":
                    depth += 1
                case b"}" if depth == 1:
                    return at + 1
                case b"}" if depth:
                    depth -= 1
                case _:
                    break
            at = self._skip(_UP_TO_A_BRACE, at + 1)
        return None

    def _skip(self, pattern: re.Pattern[bytes], at: int) -> int:
        """The index just past what `pattern` matches from `at`.

        More of the file is read if the match stops at the buffer's end, or at a partly read string.
        """
        while True:
            found = pattern.match(self._held, at)
            at = found.end() if found else at
            if bytes(self._held[at : at + 1]) not in (b"", b'"') or not self._read_more():
                return at

    def _read_more(self) -> bool:
        """Double the buffer, so that a long string is scanned only a few times."""
        _check_size(self._held)
        size = min(max(len(self._held), _CHUNK), MAX_OBJECT_BYTES + 1 - len(self._held))
        self._held += (more := self._file.read(size).encode())
        return bool(more)
