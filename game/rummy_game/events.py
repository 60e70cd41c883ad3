"""What has happened in a game. These names and fields are the stored format.

An event is public. The cards that it hides travel beside it, in `Private`.
Events record outcomes, so that folding them needs no rule, clock or randomness.
"""

from typing import ClassVar, Final, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Struct

from rummy_game.cards import Card, Cards

FORMAT: Final = 1

By: TypeAlias = Literal["player", "bot", "clock"]
Phase: TypeAlias = Literal["draw", "play", "offer", "buy"]
End: TypeAlias = Literal["low", "high"]
MeldKind: TypeAlias = Literal["set", "run"]
Ending: TypeAlias = Literal["went_out", "stock_empty", "turn_limit", "knock", "resigned"]
Visibility: TypeAlias = Literal["private", "public"]
Options: TypeAlias = dict[str, int | bool]


class _Data(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Next(_Data, frozen=True):
    """Whose turn it is, and who must act: not always the same seat."""

    turn: int | None
    phase: Phase | None
    to_act: tuple[int, ...]


NOBODY: Final = Next(None, None, ())


def turn_of(seat: int, phase: Phase) -> Next:
    return Next(seat, phase, (seat,))


class Practice(_Data, frozen=True, kw_only=True):
    """Deck `k` lists the cards stacked on top of the pack for hand `k + 1`."""

    dealer: int | None = None
    decks: tuple[Cards, ...]


class GameCreated(_Data, frozen=True):
    type: ClassVar[str] = "game_created"
    format: int
    ruleset: str
    revision: int
    seats: int
    options: Options
    commitment: str
    host: str
    visibility: Visibility
    turn_seconds: int | None
    practice: Practice | None
    hints: bool = False


class SeatTaken(_Data, frozen=True):
    type: ClassVar[str] = "seat_taken"
    seat: int
    player: str | None
    bot: str | None
    entropy: str


class SeatLeft(_Data, frozen=True):
    type: ClassVar[str] = "seat_left"
    seat: int
    player: str


class GameCancelled(_Data, frozen=True):
    type: ClassVar[str] = "game_cancelled"
    by: Literal["host", "clock"]


class HandDealt(_Data, frozen=True):
    type: ClassVar[str] = "hand_dealt"
    hand: int
    dealer: int
    upcard: Card
    card_counts: tuple[int, ...]
    stock_count: int
    next: Next


class Action(_Data, frozen=True):
    """Something that a seat did."""

    seat: int
    by: By


class StockDrawn(Action, frozen=True):
    type: ClassVar[str] = "stock_drawn"
    next: Next


class DiscardTaken(Action, frozen=True):
    type: ClassVar[str] = "discard_taken"
    cards: Cards
    next: Next


class Tabled(Action, frozen=True):
    """`cards` were played now; `result` is the whole meld, in order."""

    meld: int
    cards: Cards
    kind: MeldKind
    result: Cards
    points: int
    stands_for: tuple[str, ...] = ()
    """What each card of `result` plays as. Only where a card other than a joker is wild in it."""


class Melded(Tabled, frozen=True):
    type: ClassVar[str] = "melded"


class LaidOff(Tabled, frozen=True):
    type: ClassVar[str] = "laid_off"
    end: End | None = None
    """Only where a joker could have gone on either."""


class Discarded(Action, frozen=True):
    type: ClassVar[str] = "discarded"
    card: Card
    next: Next


class Knocked(Action, frozen=True):
    type: ClassVar[str] = "knocked"
    card: Card
    melds: tuple[Cards, ...]
    next: Next


class Passed(Action, frozen=True):
    type: ClassVar[str] = "passed"
    next: Next


class DiscardDeclined(Action, frozen=True):
    """The player in turn will draw from the stock, once the others have said if they would buy."""

    type: ClassVar[str] = "discard_declined"
    next: Next


class BuyAsked(Action, frozen=True):
    type: ClassVar[str] = "buy_asked"
    next: Next


class WentDown(Action, frozen=True):
    """A `melded` for each of these follows."""

    type: ClassVar[str] = "went_down"
    melds: tuple[Cards, ...]


class JokerSwapped(Action, frozen=True):
    type: ClassVar[str] = "joker_swapped"
    meld: int
    card: Card
    result: Cards


class Resigned(Action, frozen=True):
    type: ClassVar[str] = "resigned"


class StockReshuffled(_Data, frozen=True):
    type: ClassVar[str] = "stock_reshuffled"
    stock_count: int


class Shown(_Data, frozen=True):
    """One hand, laid open after a knock."""

    melds: tuple[Cards, ...]
    laid_off: Cards
    deadwood: Cards


class HandEnded(_Data, frozen=True):
    type: ClassVar[str] = "hand_ended"
    hand: int
    reason: Ending
    cards_left: tuple[Cards, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]
    seed: str
    next: Next
    showdown: tuple[Shown, ...] = ()


class GameEnded(_Data, frozen=True):
    type: ClassVar[str] = "game_ended"
    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = (
    GameCreated
    | SeatTaken
    | SeatLeft
    | GameCancelled
    | HandDealt
    | StockDrawn
    | DiscardTaken
    | Melded
    | LaidOff
    | Discarded
    | Knocked
    | Passed
    | DiscardDeclined
    | BuyAsked
    | WentDown
    | JokerSwapped
    | Resigned
    | StockReshuffled
    | HandEnded
    | GameEnded
)

EVENT_TYPES: Final[dict[str, type[Event]]] = {kind.type: kind for kind in get_args(Event)}


class Private(_Data, frozen=True):
    """What an event hides. Each kind of event fills only the fields that it needs."""

    secret: str = ""
    invite: str = ""
    hands: tuple[Cards, ...] = ()
    stock: Cards = ()
    card: Card = ""


NOTHING: Final = Private()


class Fact(NamedTuple):
    """An event, with all that it hides."""

    event: Event
    private: Private = NOTHING
