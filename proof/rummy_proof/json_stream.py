"""Reading JSON as it arrives, when one list in it is too long to hold.

Each value is parsed by the standard library, as strictly as in `json_text`. Only the punctuation of
the objects around that list is read here.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Final, TypeAlias

from rummy_proof.json_text import STRICTLY, checked, naming_the_flaw

MAX_VALUE: Final = 2**20
"""The most characters in one item of the list, and in everything outside the list together."""

Items: TypeAlias = Iterator[tuple[Any, bytes]]
"""Each item of the list, with its compact JSON text."""

_SPACE: Final = re.compile(r"[ \t\r\n]*")
_DECODER: Final = json.JSONDecoder(**STRICTLY)


def read_around(
    pieces: Iterable[bytes], paths: Sequence[tuple[str, ...]], take: Callable[[Items], object]
) -> Any:
    """Parse the JSON. A list at one of `paths` is streamed to `take`, and replaced by its
    result."""
    with naming_the_flaw():
        text = _Text(iter(pieces), paths, take)
        value = text.member(())
        if text.peek():
            raise text.flaw("Extra data")
    return value


class _Text:
    def __init__(
        self,
        pieces: Iterator[bytes],
        paths: Sequence[tuple[str, ...]],
        take: Callable[[Items], object],
    ) -> None:
        first = next(pieces, b"")
        self._pieces = codecs.iterdecode(chain([first], pieces), json.detect_encoding(first))
        self._paths, self._take = paths, take
        self._held, self._at, self._dropped, self._outside = "", 0, 0, 0

    def member(self, path: tuple[str, ...]) -> Any:
        if self.peek() == "[" and path in self._paths:
            return self._take(self._value(len(path) + 1) for _ in self._commas("]"))
        if self.peek() == "{" and any(each[: len(path)] == path != each for each in self._paths):
            pairs = [(name := self._name(), self.member((*path, name))) for _ in self._commas("}")]
            return STRICTLY["object_pairs_hook"](pairs)
        value, plain = self._value(len(path))
        self._outside += len(plain)
        if self._outside > MAX_VALUE:
            raise ValueError(f"besides the events, it holds more than {MAX_VALUE:,} characters")
        return value

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            spaces = _SPACE.match(self._held, self._at)
            self._at = spaces.end() if spaces else self._at
            if self._at < len(self._held) or not self._fill():
                return self._held[self._at : self._at + 1]

    def flaw(self, what: str, at: int | None = None) -> ValueError:
        return ValueError(f"{what}: character {self._dropped + (self._at if at is None else at)}")

    def _commas(self, closing: str) -> Iterator[None]:
        """Yield before each item of the list or object that opens here."""
        self._at += 1
        if self.peek() != closing:
            yield
            while self.peek() != closing:
                self._expect(",")
                yield
        self._at += 1

    def _name(self) -> str:
        if self.peek() != '"':
            raise self.flaw("Expecting property name enclosed in double quotes")
        name: str = self.member(("",))
        self._expect(":")
        return name

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self.flaw(f"Expecting '{mark}' delimiter")
        self._at += 1

    def _value(self, depth: int) -> tuple[Any, bytes]:
        self.peek()
        if len(self._held) - self._at <= MAX_VALUE:
            self._fill()
        try:
            value, end = _DECODER.raw_decode(self._held, self._at)
        except json.JSONDecodeError as error:
            is_cut = error.pos >= self._at + MAX_VALUE or error.msg.startswith("Unterminated")
            if not (is_cut and len(self._held) - self._at > MAX_VALUE):
                raise self.flaw(error.msg, error.pos) from None
            end = len(self._held)
        if end - self._at > MAX_VALUE:
            raise ValueError(f"one value has more than {MAX_VALUE:,} characters")
        self._at = end
        return value, checked(value, depth)

    def _fill(self) -> bool:
        """Read until the buffer can hold the longest allowed value. False if no input was left."""
        more, size = [], len(self._held) - self._at
        for piece in self._pieces:
            more.append(piece)
            if (size := size + len(piece)) > 1.25 * MAX_VALUE:
                break
        if more:
            self._held = "".join([self._held[self._at :], *more])
            self._at, self._dropped = 0, self._dropped + self._at
        return bool(more)
