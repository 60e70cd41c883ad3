"""The table: everything about a game that anyone in the room can see."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rummy_game.cards import Card, Cards
from rummy_game.events import NOBODY, By, GameCreated, Knocked, Next
from rummy_game.melds import TableMeld

Status: TypeAlias = Literal["waiting", "playing", "finished", "cancelled"]


class Seat(Struct, frozen=True, gc=False):
    player: str | None = None
    bot: str | None = None
    entropy: str = ""
    key: str = ""
    """Empty unless the seat is signed."""
    seal: str = ""
    resigned: bool = False
    score: int = 0
    hand_points: int = 0
    card_count: int = 0
    picked_up: Cards = ()
    """Cards that everyone saw this seat take, and that it still holds."""
    thrown: Cards = ()
    """Its discards in this hand, wherever they are now."""
    buys: int = 0
    down_in_turn: int | None = None

    @property
    def is_down(self) -> bool:
        return self.down_in_turn is not None

    @property
    def is_free(self) -> bool:
        return self.player is None and self.bot is None

    @property
    def is_played_by_bot(self) -> bool:
        return self.bot is not None or self.resigned


class Bid(NamedTuple):
    seat: int
    by: By


class Table(Struct, frozen=True, gc=False):
    id: str
    setup: GameCreated
    seats: tuple[Seat, ...]
    status: Status = "waiting"
    hand: int = 0
    hands_finished: int = 0
    dealer: int | None = None
    now: Next = NOBODY
    stock_count: int = 0
    discard_pile: Cards = ()
    melds: tuple[TableMeld, ...] = ()
    turns_finished: int = 0
    reshuffles: int = 0
    just_taken: Card | None = None
    """The single card taken from the pile in this turn, while it is still held."""
    thrower: int | None = None
    passed: tuple[int, ...] = ()
    """The seats that have passed on the top discard."""
    bids: tuple[Bid, ...] = ()
    """The seat that declined the top discard, then those that asked to buy it."""
    knock: Knocked | None = None
    winners: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def is_full(self) -> bool:
        return not any(seat.is_free for seat in self.seats)

    @property
    def to_reveal(self) -> tuple[int, ...]:
        """The signed seats that the first deal waits for."""
        if self.status != "waiting" or not self.is_full:
            return ()
        return tuple(n for n, seat in enumerate(self.seats) if seat.seal and not seat.entropy)

    @property
    def hand_is_live(self) -> bool:
        return self.hand > self.hands_finished

    @property
    def allows_hints(self) -> bool:
        return self.setup.hints or sum(seat.bot is None for seat in self.seats) <= 1

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(seat.score for seat in self.seats)

    @property
    def contenders(self) -> list[int]:
        """The seats that can still win."""
        return [number for number, seat in enumerate(self.seats) if not seat.resigned]

    @property
    def seat_out(self) -> int | None:
        for number, seat in enumerate(self.seats):
            if not seat.card_count:
                return number
        return None

    def clockwise_after(self, seat: int) -> list[int]:
        return [(seat + step) % len(self.seats) for step in range(1, len(self.seats))]

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.seats)

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for number, seat in enumerate(self.seats):
                if seat.player == player:
                    return number
        return None
