"""Files that hold any number of exports. Only a few games are in memory at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from typing import Any, Final, NamedTuple, TypeVar

from rummy_cli import files
from rummy_cli.progress import ticker
from rummy_cli.splitting import Source, objects_in
from rummy_proof.chain.export import Unreadable

_T = TypeVar("_T")

_MOST_PROCESSES: Final = 8


class Piece(NamedTuple):
    """The text of one export, or else the `trouble` that kept it from being read."""

    source: Source
    text: bytes = b""
    trouble: str = ""

    def parsed(self) -> Any:
        """Raises `Unreadable`."""
        if self.trouble:
            raise Unreadable(self.trouble)
        return files.parsed(self.text)


def pieces_of(paths: Sequence[Path]) -> Iterator[Piece]:
    """The exports in the files. Every file yields at least one piece, even if it is unreadable."""
    for path in paths:
        try:
            if files.is_mirror(path):
                yield from pieces_of(files.mirrored_games(path))
            else:
                yield from (Piece(source, text) for source, text in objects_in(path))
        except Unreadable as error:
            yield Piece(Source(path), trouble=str(error))


def on_all_cores(
    work: Callable[[Piece], _T], pieces: Iterable[Piece], label: str
) -> Iterator[tuple[Source, _T]]:
    """Run `work` on the pieces in parallel, show progress, and yield the results in order.

    `Executor.map` is not used, because it would read all the pieces first.
    """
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
