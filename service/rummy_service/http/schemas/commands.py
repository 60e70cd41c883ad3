"""Commands, told apart by their `type`."""

from collections.abc import Mapping
from typing import Any, ClassVar, Final

from marshmallow import ValidationError, fields, post_load, validate

from rummy_game import commands
from rummy_game.commands import Command
from rummy_service.http.schemas.fields import Body, CardField, CardsField, whole


class _Command(Body):
    builds: ClassVar[type[Command]]

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> Command:
        return self.builds(**data)


def _schema(command: type[Command], **members: fields.Field[Any]) -> tuple[str, _Command]:
    schema = type(command.__name__, (_Command,), {"builds": command, **members})
    return str(command.__struct_config__.tag), schema()


class OneOf(fields.Field[Command]):
    def __init__(self, schemas: Mapping[str, _Command]) -> None:
        super().__init__()
        self.schemas = schemas

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Command:
        if not isinstance(value, dict):
            raise ValidationError("Must be a JSON object.")
        members = dict(value)
        name = members.pop("type", None)
        if not isinstance(name, str) or name not in self.schemas:
            raise ValidationError({"type": [f"Must be one of: {', '.join(self.schemas)}."]})
        command: Command = self.schemas[name].load(members)
        return command


_PLAYS: Final = dict(
    [
        _schema(commands.Meld, cards=CardsField(required=True)),
        _schema(
            commands.LayOff,
            meld=whole(1, required=True),
            cards=CardsField(required=True),
            end=fields.String(validate=validate.OneOf(["low", "high"])),
        ),
    ]
)

COMMAND: Final = OneOf(
    dict(
        [
            _schema(commands.DrawStock),
            _schema(commands.TakeDiscard, count=whole(1), play=OneOf(_PLAYS)),
            *_PLAYS.items(),
            _schema(commands.Discard, card=CardField(required=True)),
            _schema(commands.Knock, card=CardField(required=True), melds=fields.List(CardsField())),
            _schema(commands.GoDown, melds=fields.List(CardsField(), required=True)),
            _schema(
                commands.SwapJoker, meld=whole(1, required=True), card=CardField(required=True)
            ),
            _schema(commands.Pass),
            _schema(commands.Buy),
            _schema(commands.Resign),
        ]
    )
)

_EXPECTED_SEQ: Final = whole(0)


def load_command(body: Any) -> tuple[Command, int | None]:
    """A command, and the `expected_seq` that it may carry."""
    expected = None
    if isinstance(body, dict) and "expected_seq" in body:
        try:
            expected = _EXPECTED_SEQ.deserialize(body.pop("expected_seq"))
        except ValidationError as error:
            raise ValidationError({"expected_seq": error.messages}) from None
    return COMMAND.deserialize(body), expected
