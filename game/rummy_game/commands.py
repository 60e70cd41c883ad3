"""What a seat may ask to do. Each serializes to the body that the API takes.

The API loads and documents each command from its declaration here.
"""

from typing import Annotated, Final, TypeAlias, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from rummy_game.cards import read_card
from rummy_game.events import End
from rummy_game.schema_types import Hash, TypedCard, TypedCards

MeldId: TypeAlias = Annotated[int, Meta(ge=1, description="The meld's `id`.")]
Offer: TypeAlias = Annotated[
    int,
    Meta(
        ge=1,
        description="In a buy, the offer that this answers, as `legal` gives it. If another is "
        "open by then, or none, the command is refused as `stale_view`.",
    ),
]


class _Command(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


_C = TypeVar("_C", bound=_Command)
_NAMING_CARDS: Final = ("card", "cards", "melds", "play")


class DrawStock(_Command, frozen=True, tag="draw_stock"):
    pass


class Meld(_Command, frozen=True, tag="meld"):
    cards: TypedCards


class LayOff(_Command, frozen=True, tag="lay_off"):
    meld: MeldId
    cards: TypedCards
    end: End | None = None


Play: TypeAlias = Meld | LayOff


class GoDown(_Command, frozen=True, tag="go_down"):
    melds: tuple[TypedCards, ...]


class TakeDiscard(_Command, frozen=True, tag="take_discard"):
    count: Annotated[int, Meta(ge=1)] = 1
    """Defaults to 1."""
    play: Play | GoDown | None = None
    """Plays the taken card at once. Required where the rules say that it must be."""


class Discard(_Command, frozen=True, tag="discard"):
    card: TypedCard


class Knock(_Command, frozen=True, tag="knock"):
    card: TypedCard | None = None
    """Required, except for Big Gin."""
    melds: tuple[TypedCards, ...] | None = None


class Declare(_Command, frozen=True, tag="declare"):
    """Send this in place of a discard, when all your other cards form groups. The server arranges
    them."""

    card: TypedCard


class Drop(_Command, frozen=True, tag="drop"):
    """Send this in place of a draw. You leave this hand, and score a fixed number of points."""


class SwapJoker(_Command, frozen=True, tag="swap_joker"):
    """Send `card` where the rules let you keep the joker. Otherwise send `cards` and `play`."""

    meld: MeldId
    card: TypedCard | None = None
    cards: TypedCards = ()
    play: Play | None = None
    """Uses the joker at once."""


class Pass(_Command, frozen=True, tag="pass"):
    offer: Offer | None = None


class Buy(_Command, frozen=True, tag="buy"):
    offer: Offer | None = None
    """Required."""


class Arrange(_Command, frozen=True, tag="arrange"):
    """Uses the card on offer."""

    melds: tuple[TypedCards, ...]
    """All your melds as they will lie. They hold the card on offer, every card that you have
    melded, and any cards from your hand."""


class Force(_Command, frozen=True, tag="force"):
    """Makes the other seat use a card that extends one of its melds."""

    card: TypedCard
    """The card on offer, or in place of a discard one from your hand."""


class Ask(_Command, frozen=True, tag="ask"):
    """Asks your partner whether you may go out in this turn."""


class Answer(_Command, frozen=True, tag="answer"):
    allow: bool
    """Whether the partner who asked may go out."""


class Resign(_Command, frozen=True, tag="resign"):
    pass


class Return(_Command, frozen=True, tag="return"):
    """Takes back a seat that is away. It can be sent at any time."""


class Reveal(_Command, frozen=True, tag="reveal"):
    """For a seat in the view's `to_reveal`."""

    entropy: Hash
    """The entropy from which you made your `seal`."""


Command: TypeAlias = (
    DrawStock
    | TakeDiscard
    | Play
    | Discard
    | Knock
    | Declare
    | Drop
    | GoDown
    | SwapJoker
    | Pass
    | Buy
    | Arrange
    | Force
    | Ask
    | Answer
    | Resign
    | Return
    | Reveal
)


def name_of(command: Command) -> str:
    return str(command.__struct_config__.tag)


def cards_in(play: Play | GoDown | Arrange) -> TypedCards:
    return sum(play.melds, ()) if isinstance(play, GoDown | Arrange) else play.cards


def spelled(command: _C) -> _C:
    """The command with its cards in standard spelling. Raises `ValueError` for a bad card."""

    def read(value: object) -> object:
        if isinstance(value, _Command):
            return spelled(value)
        if isinstance(value, tuple | list):
            return tuple(map(read, value))
        return read_card(value) if isinstance(value, str) else value

    named = (name for name in command.__struct_fields__ if name in _NAMING_CARDS)
    return replace(command, **{name: read(getattr(command, name)) for name in named})
