"""A command that was refused, as it is kept and shown."""

from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from rummy_proof.chain.wire import Moment


class RefusedCommand(Struct, frozen=True):
    at: Moment
    seat: int
    hand: int
    seq: int
    """The game's last event at the time."""
    command: Annotated[Raw, Meta(extra_json_schema={"type": "object"})]
    """The command as it was sent. If it was very long, only its `type` is kept."""
    code: str
    detail: str

    @property
    def command_name(self) -> str:
        return str(msgspec.json.decode(self.command)["type"])
