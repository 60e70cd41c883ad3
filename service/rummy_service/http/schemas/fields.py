"""Fields that several requests share."""

import unicodedata
from typing import Any, Final, cast

import msgspec
from marshmallow import Schema, ValidationError, fields, validate

from rummy_events.chain.receipts import Receipt
from rummy_game.cards import Card, Cards, read_card

LARGEST: Final = 2**31 - 1

# These reorder the text around them, so one player's words could disguise what stands nearby.
_BIDI_CONTROLS: Final = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANKS: Final = frozenset("\u115f\u1160\u2800\u3164\uffa0")


class Body(Schema):
    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012


def whole(least: int, most: int = LARGEST, **more: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **more)


class Flag(fields.Field[bool]):
    """marshmallow's own would also take 1 and "yes"."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class CardField(fields.Field[Card]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Card:
        if not isinstance(value, str):
            raise ValidationError('Must be a card, such as "7H".')
        try:
            return read_card(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class CardsField(fields.Field[Cards]):
    _each = fields.List(CardField())

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Cards:
        return tuple(cast("list[Card]", self._each.deserialize(value)))


class Text(fields.String):
    """A person's words, trimmed and in one normal form."""

    def __init__(self, longest: int, *, lines: bool = False, **more: Any) -> None:
        super().__init__(validate=validate.Length(1, longest), **more)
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


class ReceiptField(fields.Field[Receipt]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Receipt:
        try:
            return msgspec.convert(value, Receipt)
        except msgspec.ValidationError as error:
            raise ValidationError(f"Must be a receipt, as a view holds it. {error}.") from None
