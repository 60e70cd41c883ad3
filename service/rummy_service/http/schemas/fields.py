"""Fields that several requests share.

The API's document describes a field by its class and validators, or by the type that its metadata
gives as `shape`. The docstring under a field is its description.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Annotated, Any, ClassVar, Final

import msgspec
from marshmallow import Schema, ValidationError, fields, post_load, validate

from rummy_game.cards import Card, read_card
from rummy_game.sealing import HEX_32_BYTES
from rummy_proof import times

_MOST_CHOSEN: Final = 30
LARGEST: Final = 2**31 - 1

# These characters reorder the text around them, so a player could disguise nearby text with them.
_BIDI_CONTROLS: Final = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANKS: Final = frozenset("\u115f\u1160\u2800\u3164\uffa0")


class JsonObject(Schema):
    is_closed: ClassVar[bool] = True
    """Whether the document forbids members that are not fields."""

    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012


class BuildingObject(JsonObject):
    """Loads as an instance of `builds`, which takes each field as a keyword."""

    builds: ClassVar[type]

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> object:
        return self.builds(**data)


def whole(least: int, most: int = LARGEST, **more: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **more)


def matching(pattern: str | re.Pattern[str], what: str, **more: Any) -> fields.String:
    return fields.String(validate=validate.Regexp(pattern, error=f"Must be {what}."), **more)


hex_32_bytes: Final = partial(matching, HEX_32_BYTES, "64 lower-case hex digits")
game_id: Final = partial(matching, r"[^\x00]*\Z", "a game's id")
player_id: Final = partial(matching, r"[0-9a-f]{16}\Z", "a player's id")
player_or_me: Final = partial(matching, r"(me|[0-9a-f]{16})\Z", "a player's id, or `me`")


def one_of(choices: Iterable[str], shape: object, **more: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(choices), metadata={"shape": shape}, **more)


class Flag(fields.Field[bool]):
    """A strict boolean. marshmallow's own field would also accept 1 and "yes"."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


_read_once: Final = lru_cache(maxsize=1024)(read_card)


class CardField(fields.Field[Card]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Card:
        if not isinstance(value, str):
            raise ValidationError('Must be a card, such as "7H".')
        try:
            return read_card(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class CardList(fields.Field[tuple[Card, ...]]):
    """A comma-separated list of cards in a query string."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[Card, ...]:
        if len(typed := str(value).split(",")) > _MOST_CHOSEN:
            raise ValidationError(f"Must be {_MOST_CHOSEN} cards at most.")
        return tuple(map(CardField().deserialize, typed))


class Array(fields.Field[tuple[Any, ...]]):
    """A list, loaded as the tuple that frozen values hold."""

    def __init__(self, each: fields.Field[Any], **more: Any) -> None:
        super().__init__(**more)
        self._list = fields.List(each)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[Any, ...]:
        return tuple(self._list.deserialize(value))


class Deck(Array):
    """A list of cards, parsed through a cache.

    A request may hold 10,000 cards. Loading each as a field would block other requests for 30 ms.
    """

    def __init__(self, **more: Any) -> None:
        super().__init__(CardField(), **more)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[Any, ...]:
        with suppress(TypeError, ValueError):
            if isinstance(value, list):
                return tuple(map(_read_once, value))
        return super()._deserialize(value)


class Text(fields.String):
    """Text that a person typed, trimmed and normalised to NFC."""

    def __init__(self, longest: int, *, lines: bool = False, **more: Any) -> None:
        # The length limit applies after trimming, so JSON Schema cannot state it.
        shape = Annotated[str, msgspec.Meta(min_length=1)]
        super().__init__(validate=validate.Length(1, longest), metadata={"shape": shape}, **more)
        self._break = "\n" if lines else " "

    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        typed = unicodedata.normalize("NFC", super()._deserialize(*args, **kwargs)).strip()
        text = self._break.join(" ".join(line.split()) for line in typed.splitlines())
        for character in text.replace("\n", ""):
            if unicodedata.category(character) == "Cc" or character in _BIDI_CONTROLS:
                raise ValidationError(
                    f"Must not hold the control character U+{ord(character):04X}."
                )
        if all(unicodedata.category(each)[0] in "CMZ" or each in _BLANKS for each in text):
            raise ValidationError("Must hold something that can be seen.")
        return text


class MomentField(fields.Field[str]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("Must be a text, like 2026-03-01T10:15:00Z.")
        # A + that was not escaped arrives as a space.
        typed = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", value.strip())
        try:
            moment = datetime.fromisoformat(typed)
            return times.from_epoch(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
        except (ValueError, OverflowError):
            raise ValidationError("Must be like 2026-03-01, or 2026-03-01T10:15:00Z.") from None


class StructField(fields.Field[Any]):
    """Loads a struct with msgspec, which is far quicker than a nested schema."""

    def __init__(self, struct: type, what: str, shape: type | None = None) -> None:
        super().__init__(metadata={"shape": shape or struct})
        self._struct, self._what = struct, what

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        try:
            return msgspec.convert(value, self._struct)
        except msgspec.ValidationError as error:
            raise ValidationError(f"Must be {self._what}. {error}.") from None
