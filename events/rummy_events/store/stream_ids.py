"""A stream's id names its aggregate, as in `dispute:9f3c`.

The id is hashed into every event and signed in every receipt, so neither can pass for one of
another aggregate. Games' ids have no prefix, because games were released before other streams.
"""

from typing import Final

_UNPREFIXED: Final = "game"


def join(aggregate: str, own_id: str) -> str:
    return own_id if aggregate == _UNPREFIXED else f"{aggregate}:{own_id}"


def split(stream: str) -> tuple[str, str]:
    """The aggregate's name, and the id that its users see."""
    aggregate, colon, own_id = stream.partition(":")
    return (aggregate, own_id) if colon else (_UNPREFIXED, stream)
