"""Files that hold one export, or one on each line. Only a few games are in memory at a time."""

import json
import os
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from io import BufferedReader, TextIOWrapper
from itertools import chain
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from typing import Final, NamedTuple, TypeVar

from rummy_events.audit.standings import standing
from rummy_events.chain.export import Export, Unreadable, read_export
from rummy_events.chain.receipts import Receipt
from rummy_events.json_text import NOT_UNICODE, NotJson, read_json
from rummy_service.cli import files
from rummy_service.cli.files import MAX_FILE_BYTES, TOO_LARGE
from rummy_service.cli.progress import ticker

_T = TypeVar("_T")

_MOST_PROCESSES: Final = 8
_ONE_A_LINE: Final = "Several exports must have one line each, as `jq -c` writes them"


class Source(NamedTuple):
    path: Path
    line: int | None = None
    """None where the export is the whole file."""

    def __str__(self) -> str:
        return repr(str(self.path)) + (f", line {self.line}" if self.line else "")


class Piece(NamedTuple):
    """The text of one export, or else the `trouble` that kept it from being read."""

    source: Source
    text: bytes = b""
    trouble: str = ""

    def export(self, trusted: Collection[str] = (), receipts: Iterable[Receipt] = ()) -> Export:
        """Of one that cannot be read but that a receipt contradicts, just the hashes."""
        if self.trouble:
            raise Unreadable(self.trouble)
        try:
            return read_export(_one_value(self.text))
        except Unreadable as error:
            if (hashes := error.hashes_alone) and any(
                standing(each, hashes, trusted) == "contradicted" for each in receipts
            ):
                return hashes
            raise


def pieces_of(paths: Sequence[Path]) -> Iterator[Piece]:
    """At least one for each file."""
    for path in paths:
        try:
            with files.opened(path) as file:
                yield from _split(path, _lines(file))
        except OSError as error:
            yield Piece(Source(path), trouble=error.strerror or str(error))
        except UnicodeError:
            yield Piece(Source(path), trouble=f"it is not JSON: {NOT_UNICODE}")
        except _TooLarge:
            yield Piece(Source(path), trouble=TOO_LARGE)


def on_all_cores(
    work: Callable[[Piece], _T], pieces: Iterable[Piece], label: str
) -> Iterator[tuple[Source, _T]]:
    """In order, with progress. `Executor.map` would read all the pieces first."""
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
    begun: deque[tuple[Source, Future[_T]]] = deque()
    with (
        ProcessPoolExecutor(processes, initializer=partial(signal, SIGINT, SIG_IGN)) as pool,
        ticker() as show,
    ):
        for count, piece in enumerate(pieces, 1):
            begun.append((piece.source, pool.submit(work, piece)))
            if len(begun) > 2 * processes:
                source, future = begun.popleft()
                yield source, future.result()
                show(f"{label}: {count - len(begun):,} games")
        yield from ((source, future.result()) for source, future in begun)


def _one_value(text: bytes) -> object:
    """A download that went through `jq` may have been indented, or made into a list."""
    try:
        value = read_json(text)
    except NotJson as error:
        advice = f". {_ONE_A_LINE}" if str(error).startswith("Extra data") else ""
        raise Unreadable(f"it is not JSON: {error}{advice}") from None
    match value:
        case [{"format": _}, *_]:
            raise Unreadable(f"it is a list. {_ONE_A_LINE}")
    return value


class _TooLarge(Exception):
    pass


def _lines(file: BufferedReader) -> Iterator[bytes]:
    """As UTF-8, with whichever line ends they had."""
    text = TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), newline="")
    for line in iter(partial(text.readline, MAX_FILE_BYTES + 1), ""):
        if len(line) > MAX_FILE_BYTES:
            raise _TooLarge
        yield line.encode()


def _split(path: Path, lines: Iterator[bytes]) -> Iterator[Piece]:
    """A file has an export on each line if its first is a whole object, and more follows."""
    text, filled = bytearray(), list[Piece]()
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        text += line
        if len(filled) < 2 and line.strip():
            filled.append(Piece(Source(path, number), line))
            if filled[1:] and _is_an_object(filled[0].text):
                rest = (Piece(Source(path, n), each) for n, each in numbered if each.strip())
                yield from chain(filled, rest)
                return
        if len(text) > MAX_FILE_BYTES:
            raise _TooLarge
    yield Piece(Source(path), bytes(text))


def _is_an_object(line: bytes) -> bool:
    """By its braces alone, so that one spoilt game does not make the others unreadable."""
    return line.rstrip().endswith(b"}") and line.count(b"{") == line.count(b"}")
