"""Reading JSON that comes from outside."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final, NoReturn

import msgspec

MAX_DEPTH: Final = 16
MAX_DIGITS: Final = 400
# Parsed, a tiny value takes twenty times its bytes, so a limit on size alone does not bound memory.
MAX_VALUES: Final = 6_000_000

NOT_UNICODE: Final = "it is not Unicode text; save it as UTF-8"


class NotJson(ValueError):
    pass


def read_json(text: bytes) -> Any:
    """UTF-8, -16 or -32, with or without a byte-order mark. Anything ambiguous is refused."""
    if sum(map(text.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise NotJson(f"it holds more than {MAX_VALUES:,} values")
    with naming_the_flaw():
        value = json.loads(text, **STRICTLY)
        checked(value)
    return value


def checked(value: Any, depth: int = 0) -> bytes:
    """Check a value that was read `STRICTLY`, nested `depth` deep. Returns it as compact JSON."""
    _check_depth(value, MAX_DEPTH - depth)
    # Half a surrogate pair is valid JSON but not text: it could not be stored or shown.
    return msgspec.json.encode(value)


@contextmanager
def naming_the_flaw() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise NotJson(f"it is nested more than {MAX_DEPTH} deep") from None
    except UnicodeError:
        raise NotJson(NOT_UNICODE) from None
    except ValueError as error:
        # After a semicolon, Python adds advice that is meant for programmers.
        raise NotJson(str(error).partition("; use")[0]) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        seen = set()
        for name, _ in pairs:
            if name in seen:
                raise ValueError(f"the key {name[:40]!a} appears twice in one object")
            seen.add(name)
    return members


def _integer(text: str) -> int:
    """Limit the digits, because a far longer integer could be written out but not read back."""
    if len(text) > MAX_DIGITS:
        raise ValueError(f"a number has more than {MAX_DIGITS} digits")
    return int(text)


def _number(text: str) -> float:
    """JSON has one kind of number: 4.0 is 4."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _constant(text: str) -> NoReturn:
    raise ValueError(f"{text} is not a JSON number")


def _check_depth(value: Any, most: int) -> None:
    level = [value]
    for _ in range(most + 1):
        containers = [item for item in level if type(item) in (dict, list)]
        if not containers:
            return
        level = [
            member
            for item in containers
            for member in (item.values() if type(item) is dict else item)
        ]
    raise RecursionError


STRICTLY: Final[dict[str, Any]] = {
    "object_pairs_hook": _object,
    "parse_int": _integer,
    "parse_float": _number,
    "parse_constant": _constant,
}
