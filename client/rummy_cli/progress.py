"""Progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import click

Show: TypeAlias = Callable[[str], None]


@contextmanager
def ticker() -> Iterator[Show]:
    """Yields a function that shows progress, once the work has taken a second.

    If standard error is not a terminal, it prints at most one line a second.
    """
    due, is_terminal, width = time.monotonic() + 1, sys.stderr.isatty(), 0

    def show(text: str) -> None:
        nonlocal due, width
        if (now := time.monotonic()) >= due:
            due, width = now + (0.1 if is_terminal else 1), max(width, len(text))
            click.echo(f"{text}\r" if is_terminal else text, err=True, nl=not is_terminal)

    yield show
    if is_terminal and width:
        click.echo(" " * width + "\r", err=True, nl=False)
