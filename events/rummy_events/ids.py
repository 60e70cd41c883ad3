"""Random ids in hex, chosen so that a spreadsheet or CSV reader never takes one for a number."""

import secrets
from collections.abc import Callable

RandomBytes = Callable[[int], bytes]
"""Returns that many random bytes. Only tests use another source than the system's."""


def looks_like_a_number(text: str) -> bool:
    """One letter is not enough: 12e34, 12d34 and 0b101 are each a number in some language."""
    return sum(map(str.isalpha, text)) < 2


def new_id(
    size: int = 8, prefix: str = "", *, random_bytes: RandomBytes = secrets.token_bytes
) -> str:
    """The prefix, and then `size` random bytes."""
    while looks_like_a_number(made := prefix + random_bytes(size).hex()):
        pass
    return made


def new_salt() -> str:
    """A random salt. Its first 16 digits serve as the id of whatever is derived from it."""
    return new_id() + secrets.token_hex(8)
