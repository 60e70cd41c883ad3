"""Fields that several requests share."""

import unicodedata
from typing import Any, Final

from marshmallow import Schema, ValidationError, fields, validate

from rummy_game.cards import Card, Cards, read_card

LARGEST: Final = 2**31 - 1

# These reorder the text around them, so one player's words could disguise what stands nearby.
_BIDI_CONTROLS: Final = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Body(Schema):
    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012


def whole(least: int, most: int = LARGEST, **more: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **more)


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
        return tuple(card for card in self._each.deserialize(value) if card)


class Text(fields.String):
    """A person's words on one line, trimmed and in one normal form."""

    def __init__(self, longest: int, **more: Any) -> None:
        super().__init__(validate=validate.Length(1, longest), **more)

    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        text = unicodedata.normalize("NFC", " ".join(super()._deserialize(*args, **kwargs).split()))
        for character in text:
            if unicodedata.category(character) == "Cc" or character in _BIDI_CONTROLS:
                raise ValidationError(
                    f"Must not hold the control character U+{ord(character):04X}."
                )
        return text
