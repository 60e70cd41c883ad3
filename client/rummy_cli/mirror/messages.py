"""What a run says. Any of it may quote the server, so it is made safe for a terminal."""

from typing import Final

import click

_LONGEST: Final = 2000


class Unfinished(Exception):
    """Something could not be checked. That accuses nobody, and the next run tries again."""


def say(text: str, label: str = "", colour: str = "yellow") -> None:
    safe = "".join(x if x.isprintable() else ascii(x)[1:-1] for x in text[:_LONGEST])
    click.echo(f"{click.style(label, fg=colour, bold=True)}: {safe}" if label else safe)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
