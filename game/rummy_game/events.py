"""What has happened in a game. These names and fields are the stored format.

An event is public. The cards that it hides travel beside it, in `Private`.
Events record outcomes, so that folding them needs no rule, clock or randomness.
The docstrings of events and their fields are published in the API's document.
"""

from typing import Annotated, Any, ClassVar, Final, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Meta, Struct

from rummy_game.cards import RANKS
from rummy_game.schema_types import (
    BotLevel,
    BySeat,
    Card,
    Cards,
    Hash,
    Melds,
    RulesetId,
    SeatNumbers,
    Signature,
)

FORMAT: Final = 2
"""The format of new games. Games of format 1 play on, without signed seats or bot revisions."""

By: TypeAlias = Annotated[Literal["player", "bot", "clock"], Meta(title="By")]
Phase: TypeAlias = Annotated[
    Literal["draw", "play", "offer", "buy", "ask", "turned", "forced"],
    Meta(
        title="Phase",
        description="`offer` is the opening of gin. In `buy` and `ask`, seats other than `turn` "
        "must act. In `turned` the seat has turned up the card on offer, and in `forced` it must "
        "use that card.",
    ),
]
End: TypeAlias = Annotated[
    Literal["low", "high"], Meta(title="End", description="Places a joker on a run.")
]
MeldKind: TypeAlias = Annotated[Literal["set", "run"], Meta(title="MeldKind")]
Ending: TypeAlias = Annotated[
    Literal[
        "went_out",
        "stock_empty",
        "turn_limit",
        "knock",
        "declared",
        "dropped",
        "resigned",
        "stopped",
    ],
    Meta(title="Ending"),
]
UNSCORED: Final = ("resigned", "stopped")
Visibility: TypeAlias = Annotated[
    Literal["private", "public"],
    Meta(
        title="Visibility",
        description="`private`: for the host, the seats and the operator, and for whoever has the "
        "invite while it waits. `public`: anyone may watch and any player may sit.",
    ),
]
Options: TypeAlias = Annotated[
    dict[str, int | bool | None],
    Meta(
        title="Options",
        description="`GET /v1/rulesets` gives each ruleset's options.",
        examples=[{"target": 500}],
    ),
]


class _Data(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Next(_Data, frozen=True):
    """What the table waits for after this event. The seats that must act are not always the seat
    whose turn it is."""

    turn: int | None
    phase: Phase | None
    to_act: SeatNumbers


NOBODY: Final = Next(None, None, ())

OUT_OF_TURN: Final = ("buy", "ask")
"""The phases in which the seat in turn waits for an answer from others."""


def turn_of(seat: int, phase: Phase) -> Next:
    return Next(seat, phase, (seat,))


class Practice(_Data, frozen=True, kw_only=True):
    """Deck `k` lists the cards stacked on top of the pack for hand `k + 1`."""

    dealer: int | None = None
    decks: tuple[Cards, ...]


class PlayedAs(_Data, frozen=True):
    """Hand 1 is played as if it were this hand of an earlier game. That sets its contract, its
    number of cards and the minimum for a first meld. Later hands go on from there."""

    hand: int
    scores: tuple[int, ...]
    """Each seat's total before that hand. These totals only decide the minimum for a first meld."""


class GameCreated(_Data, frozen=True):
    type: ClassVar[str] = "game_created"
    format: int
    ruleset: RulesetId
    revision: int
    seats: int
    options: Options
    commitment: Hash
    host: str
    visibility: Visibility
    turn_seconds: int | None
    practice: Practice | None
    hints: bool = False
    """Left out when false."""
    rated: bool = False
    """Left out when false."""
    players: tuple[str | None, ...] = ()
    """The player for whom each seat is reserved, from seat 0. Left out if no seat is reserved."""
    played_as: PlayedAs | None = None
    """Only in a practice game made from a hand whose rules differ from those of a first hand."""
    extended: bool = False
    """Whether the revision only adds house rules or seats to an earlier one. Left out when false.
    A client that is older than this field stops here, and so cannot misjudge the game."""

    def reserved_for(self, seat: int) -> str | None:
        return self.players[seat] if seat < len(self.players) else None


class SeatTaken(_Data, frozen=True):
    type: ClassVar[str] = "seat_taken"
    seat: int
    player: str | None
    bot: BotLevel | None
    entropy: str
    key: str = ""
    """The public key of a signed seat."""
    seal: str = ""
    """The hash that a signed seat's entropy must match when it is revealed."""


class SignedMove(_Data, frozen=True):
    """A player's signature of `rummy-move/1:<game>:<seat>:<seq>:<hash>:<command>`."""

    seq: int
    """The last event that the player saw."""
    command: dict[str, Any]
    """The body as it was sent, without `signed` and `expected_seq`."""
    signature: Signature


class BotRevision(_Data, frozen=True):
    """The bot that chose a move."""

    level: BotLevel
    revision: int


AuthorMark: TypeAlias = SignedMove | BotRevision
"""The evidence of who made a move. It is stored in the first event of the move's batch."""


class EntropyRevealed(_Data, frozen=True):
    type: ClassVar[str] = "entropy_revealed"
    seat: int
    entropy: Hash
    signed: SignedMove | None = None


class SeatLeft(_Data, frozen=True):
    type: ClassVar[str] = "seat_left"
    seat: int
    player: str


class SeatFreed(_Data, frozen=True):
    """The seat's player or bot is removed, or its reservation ends."""

    type: ClassVar[str] = "seat_freed"
    seat: int
    by: Literal["host", "clock", "player"]
    """`player` means that the player declined an invitation. `clock` means that the player had gone
    from a quick match."""


class GameCancelled(_Data, frozen=True):
    type: ClassVar[str] = "game_cancelled"
    by: Literal["host", "clock", "player", "operator"]
    withheld: SeatNumbers = ()
    """If the table was full, the seats that left it or did not reveal in time."""


class HandDealt(_Data, frozen=True):
    type: ClassVar[str] = "hand_dealt"
    hand: int
    dealer: int
    upcard: Card | None
    """Null in rulesets that turn up no card."""
    card_counts: BySeat
    """0 for a seat that is eliminated."""
    stock_count: int
    next: Next
    cut: Card = ""
    """In rulesets that have one: the card after the upcard, which is shown and set aside."""
    covered: Cards = ()
    """Cards that were turned but could not be the upcard. They lie under it, and are listed in the
    order in which they were turned."""
    foot_count: int = 0
    """In rulesets that have a foot: the cards dealt face down to each seat, after the hands."""
    sides: tuple[SeatNumbers, ...] = ()
    """Only where seats play as partners."""
    ranks: str = RANKS
    """The ranks of each suit, in pack order. Left out when the pack has the usual thirteen."""


class _Marked(_Data, frozen=True, kw_only=True):
    signed: SignedMove | None = None
    """Only in the first event that a signed command caused."""
    bot: BotRevision | None = None
    """Only in the first event of a move that a bot chose."""


class Action(_Marked, frozen=True):
    """Something that a seat did."""

    seat: int
    by: By


class StockDrawn(Action, frozen=True):
    type: ClassVar[str] = "stock_drawn"
    next: Next


class CardTurned(Action, frozen=True):
    """The stock's top card is turned up onto the discard pile, where it is on offer."""

    type: ClassVar[str] = "card_turned"
    card: Card
    next: Next


class Arranged(Action, frozen=True):
    """The seat uses the card on offer, and lays all its melds anew."""

    type: ClassVar[str] = "arranged"
    card: Card
    """The card on offer, which leaves the top of the discard pile."""
    cards: Cards
    """The cards that come from the hand."""
    melds: Melds
    next: Next


class Forced(Action, frozen=True):
    """The other seat must use `card`, which lies on top of the discard pile."""

    type: ClassVar[str] = "forced"
    card: Card
    from_hand: bool
    """Whether the card is thrown in place of a discard. Otherwise it was on offer already."""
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
    """What each card of `result` plays as. Present only if the meld has a wild card that is not a
    joker, or if a joker's place in a run cannot be counted along the usual thirteen ranks."""


class Melded(Tabled, frozen=True):
    type: ClassVar[str] = "melded"


class LaidOff(Tabled, frozen=True):
    type: ClassVar[str] = "laid_off"
    end: End | None = None
    """Present only if a joker could have gone on either end."""


class Discarded(Action, frozen=True):
    type: ClassVar[str] = "discarded"
    card: Card
    next: Next


class Knocked(Action, frozen=True):
    type: ClassVar[str] = "knocked"
    card: Card
    melds: Melds
    next: Next


class BigGinShown(Action, frozen=True):
    """A knock with every card in melds, and none thrown."""

    type: ClassVar[str] = "big_gin_shown"
    melds: Melds
    next: Next


class Declared(Action, frozen=True):
    type: ClassVar[str] = "declared"
    card: Card
    melds: Melds
    next: Next


class Dropped(Action, frozen=True):
    """The seat leaves the hand and scores `points`. Its cards stay out of play."""

    type: ClassVar[str] = "dropped"
    points: int
    next: Next


class Passed(Action, frozen=True):
    type: ClassVar[str] = "passed"
    next: Next


class DiscardDeclined(Action, frozen=True):
    """The player in turn passes up the discard. They draw from the stock once the others have said
    whether they want to buy it."""

    type: ClassVar[str] = "discard_declined"
    next: Next


class BuyAsked(Action, frozen=True):
    type: ClassVar[str] = "buy_asked"
    next: Next


class PartnerAsked(Action, frozen=True):
    """The seat asks whether it may go out. Its clock stands still until the answer."""

    type: ClassVar[str] = "partner_asked"
    next: Next


class PartnerAnswered(Action, frozen=True):
    type: ClassVar[str] = "partner_answered"
    allow: bool
    next: Next


class WentDown(Action, frozen=True):
    """The seat goes down. A `melded` event follows for each meld."""

    type: ClassVar[str] = "went_down"
    melds: Melds


class JokerSwapped(Action, frozen=True):
    type: ClassVar[str] = "joker_swapped"
    meld: int
    card: Card
    result: Cards

    @property
    def cards(self) -> Cards:
        return (self.card,)


class JokerFreed(Action, frozen=True):
    """`cards` were given for the joker. The meld or lay-off that uses it follows."""

    type: ClassVar[str] = "joker_freed"
    meld: int
    cards: Cards
    result: Cards


class RedThreeLaid(_Data, frozen=True):
    """The dealer lays it out for the seat's side. If it is `replaced`, the seat gets the stock's
    top card."""

    type: ClassVar[str] = "red_three_laid"
    seat: int
    card: Card
    replaced: bool
    next: Next


class FootTaken(_Data, frozen=True):
    """The seat has played its last card, and its foot becomes its hand."""

    type: ClassVar[str] = "foot_taken"
    seat: int


class Resigned(Action, frozen=True):
    type: ClassVar[str] = "resigned"


class WentAway(_Data, frozen=True):
    """The clock has ended two of the seat's turns in a row. The game no longer waits for that
    seat."""

    type: ClassVar[str] = "went_away"
    seat: int


class Returned(Action, frozen=True):
    type: ClassVar[str] = "returned"


class ClockRestarted(_Data, frozen=True):
    """The server could take no moves for a while, so the seats that must act get their full time
    again."""

    type: ClassVar[str] = "clock_restarted"
    since: str
    """When the server could take moves again. The clock runs from then."""


Stopper: TypeAlias = Annotated[Literal["host", "operator", "clock"], Meta(title="Stopper")]


class GameStopped(_Data, frozen=True):
    """The hand ends with no score, and the game with no winners."""

    type: ClassVar[str] = "game_stopped"
    by: Stopper


class StockReshuffled(_Data, frozen=True):
    type: ClassVar[str] = "stock_reshuffled"
    stock_count: int


class Shown(_Data, frozen=True):
    """One hand, laid open at the end."""

    melds: Melds
    laid_off: Cards
    deadwood: Cards
    count: int | None = None
    """The points that the deadwood counts, or 0 for a seat that dropped. It is left out after a
    knock, where the cards count their face value."""


class Bonus(_Data, frozen=True):
    """Points for the seat's whole side. A penalty is a negative bonus."""

    seat: int
    reason: str
    """The same as a `reason` in the hand's score sheet."""
    points: int
    card: Card = ""
    """Only in a bonus for a red three."""


class HandEnded(_Data, frozen=True):
    type: ClassVar[str] = "hand_ended"
    hand: int
    reason: Ending
    cards_left: tuple[Cards, ...]
    points: BySeat
    scores: BySeat
    seed: Hash
    next: Next
    showdown: tuple[Shown, ...] = ()
    """Each seat's cards. Only in rulesets where melds are held in the hand and decide the score."""
    eliminated: SeatNumbers = ()
    """The seats that this hand puts out of the game."""
    feet_left: tuple[Cards, ...] = ()
    """Each seat's foot, in rulesets that have one. A foot that was picked up is empty."""
    bonuses: tuple[Bonus, ...] = ()
    """Only in rulesets with books or canastas."""
    rejoined: SeatNumbers = ()
    """The seats that this hand would have eliminated, and that stay in. `scores` gives each of them
    the highest total of those who were left."""


class GameEnded(_Data, frozen=True):
    type: ClassVar[str] = "game_ended"
    scores: BySeat
    """The totals after the last hand, plus any bonuses for the game."""
    winners: SeatNumbers


Event: TypeAlias = (
    GameCreated
    | SeatTaken
    | EntropyRevealed
    | SeatLeft
    | SeatFreed
    | GameCancelled
    | HandDealt
    | StockDrawn
    | CardTurned
    | Arranged
    | Forced
    | DiscardTaken
    | Melded
    | LaidOff
    | Discarded
    | Knocked
    | BigGinShown
    | Declared
    | Dropped
    | Passed
    | DiscardDeclined
    | BuyAsked
    | PartnerAsked
    | PartnerAnswered
    | WentDown
    | JokerSwapped
    | JokerFreed
    | RedThreeLaid
    | FootTaken
    | Resigned
    | WentAway
    | Returned
    | ClockRestarted
    | GameStopped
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
    feet: tuple[Cards, ...] = ()
    cards: Cards = ()


NOTHING: Final = Private()


class Fact(NamedTuple):
    """An event, with all that it hides."""

    event: Event
    private: Private = NOTHING
