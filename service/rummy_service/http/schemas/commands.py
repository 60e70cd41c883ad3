"""Commands, told apart by their `type`. Each schema is derived from the command's struct."""

from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin

from marshmallow import ValidationError, fields, validate
from msgspec import Meta, Struct, structs

from rummy_game.commands import Command
from rummy_game.events import SignedMove
from rummy_game.schema_types import Hash, TypedCard
from rummy_refusals import Refusal
from rummy_service.actions.moves import SentCommand
from rummy_service.http.schemas.fields import (
    Array,
    BuildingObject,
    CardField,
    Flag,
    StructField,
    hex_32_bytes,
    whole,
)

_SIGNED: Final = 'signed: Must be {"seq": the head that you saw, "signature": 128 hex digits}.'
_STALE: Final = "The command is refused as `stale_view` unless the game is at this `seq`."


class Signed(Struct, frozen=True, forbid_unknown_fields=True):
    """Needed with each command of a signed seat, except `resign`."""

    seq: Annotated[int, Meta(ge=1)]
    """The last event that you saw, which is the `seq` of your view."""
    signature: str
    """Your seat's signature, in hex, of `rummy-move/1:<game>:<seat>:<seq>:<hash>:<command>`. `hash`
    is the hash of event `seq`. `command` is this body in RFC 8785 form, without `signed` and
    `expected_seq`."""


BESIDE_A_COMMAND: Final[dict[str, fields.Field[Any]]] = {
    "signed": StructField(Signed, "a signature"),
    "expected_seq": whole(
        0, metadata={"shape": Annotated[int, Meta(title="ExpectedSeq", ge=0, description=_STALE)]}
    ),
}
"""The members that any command's body may also hold. Each is a field of `SentCommand`."""


class _OneOf(fields.Field[Command]):
    def __init__(self, commands: list[type[Struct]], **more: Any) -> None:
        super().__init__(**more)
        self._schemas = {str(each.__struct_config__.tag): _schema_of(each)() for each in commands}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Command:
        if not isinstance(value, dict):
            raise ValidationError("Must be a JSON object.")
        members = dict(value)
        name = members.pop("type", None)
        if not isinstance(name, str) or name not in self._schemas:
            raise ValidationError({"type": [f"Must be one of: {', '.join(self._schemas)}."]})
        command: Command = self._schemas[name].load(members)
        return command


def _schema_of(command: type[Struct]) -> type[BuildingObject]:
    members = {
        each.name: _field_for(each.type, required=each.required) for each in structs.fields(command)
    }
    return type(command.__name__, (BuildingObject,), {"builds": command, **members})


def _field_for(kind: Any, **more: Any) -> fields.Field[Any]:
    origin, args = get_origin(kind), get_args(kind)
    if kind == TypedCard:
        return CardField(**more)
    if kind == Hash:
        return hex_32_bytes(**more)
    if origin is Annotated:
        return whole(args[1].ge or 0, **more) if args[0] is int else _field_for(args[0], **more)
    if origin in (Union, UnionType):
        # A member that may be None is left out of the body, never sent as null.
        kinds = [each for each in args if each is not NoneType]
        return _OneOf(kinds, **more) if len(kinds) > 1 else _field_for(kinds[0], **more)
    if origin is tuple:
        return Array(_field_for(args[0]), **more)
    if origin is Literal:
        return fields.String(validate=validate.OneOf(args), **more)
    if kind is bool:
        return Flag(**more)
    if kind is int:
        return whole(0, **more)
    if kind is str:
        return fields.String(**more)
    raise TypeError(f"No field loads a command's {kind}.")


_COMMAND: Final = _field_for(Command)


def load_command(body: Any) -> SentCommand:
    beside: dict[str, Any] = {}
    for name, field in BESIDE_A_COMMAND.items():
        if isinstance(body, dict) and name in body:
            try:
                beside[name] = field.deserialize(body.pop(name))
            except ValidationError as error:
                if name == "signed":
                    raise Refusal("bad_signature", _SIGNED) from None
                raise ValidationError({name: error.messages}) from None
    command = _COMMAND.deserialize(body)
    if signed := beside.get("signed"):
        beside["signed"] = SignedMove(signed.seq, body, signed.signature)
    return SentCommand(command, **beside)
