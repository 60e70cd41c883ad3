"""Lists, a page at a time."""

from collections.abc import Sequence
from typing import Annotated, Generic, TypeAlias, TypeVar

from msgspec import Meta, Struct

_T = TypeVar("_T")

NextCursor: TypeAlias = Annotated[
    str | None,
    Meta(
        title="NextCursor", description="Send it as `cursor` for the next page. Null on the last."
    ),
]


class Page(Struct, Generic[_T], frozen=True):
    items: list[_T]
    next: NextCursor


def cursor_at(place: tuple[int, str]) -> str:
    """A cursor for a list that is in order of creation. `place` is a time and an id."""
    return "{:012x}-{}".format(*place)


def place_in(cursor: str) -> tuple[int, str] | None:
    created, _, own_id = cursor.partition("-")
    return (int(created, 16), own_id) if cursor else None


def page_of(items: Sequence[_T], cursor: int, limit: int) -> Page[_T]:
    """Cut one page from a list that is wholly in memory."""
    end = cursor + limit
    return Page(list(items[cursor:end]), str(end) if end < len(items) else None)
