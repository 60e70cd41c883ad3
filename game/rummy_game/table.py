"""The table: everything about a game that anyone in the room can see."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rummy_game.cards import Card, Cards
from rummy_game.events import (
    NOBODY,
    BigGinShown,
    By,
    Declared,
    GameCreated,
    Knocked,
    Next,
    Phase,
    Stopper,
)
from rummy_game.melds import TableMeld

Status: TypeAlias = Literal["waiting", "playing", "finished", "cancelled"]


class Attendance(NamedTuple):
    """How many turns a seat has had, and how many of them the clock had to end."""

    turns: int = 0
    missed: int = 0
    missed_in_a_row: int = 0
    is_away: bool = False
    turns_at_resigning: int = 0
    """`turns` goes on rising afterwards, while a bot plays the seat."""

    def after_a_turn(self, by: By) -> "Attendance":
        turns, missed, in_a_row, is_away, turns_at_resigning = self
        missed, in_a_row = (missed + 1, in_a_row + 1) if by == "clock" else (missed, 0)
        return Attendance(turns + 1, missed, in_a_row, is_away, turns_at_resigning)


class Seat(Struct, frozen=True, gc=False):
    player: str | None = None
    bot: str | None = None
    entropy: str = ""
    key: str = ""
    """Empty unless the seat is signed."""
    seal: str = ""
    resigned: bool = False
    score: int = 0
    attendance: Attendance = Attendance()
    hands_won: int = 0
    """How many hands the seat gained points in."""
    eliminated_in: int | None = None
    """The number of the hand that eliminated the seat."""
    rejoins: int = 0
    """How many times the seat has stayed in when a hand would have eliminated it."""
    reserved_for: str | None = None
    hand_points: int = 0
    card_count: int = 0
    picked_up: Cards = ()
    """Cards that everyone saw this seat take, and that it still holds."""
    from_reshuffle: int = 0
    """How many of its other cards came from the table's `reshuffled`. Where a card has a twin, this
    may be too low."""
    thrown: Cards = ()
    """Its discards in this hand, wherever they are now."""
    buys: int = 0
    down_in_turn: int | None = None
    """The turn in which the seat's side went down."""
    first_tabled_in_turn: int | None = None
    dropped: bool = False
    foot_count: int = 0
    red_threes: Cards = ()

    @property
    def is_down(self) -> bool:
        return self.down_in_turn is not None

    @property
    def is_free(self) -> bool:
        return self.player is None and self.bot is None

    @property
    def is_eliminated(self) -> bool:
        return self.eliminated_in is not None

    @property
    def is_a_contender(self) -> bool:
        return not self.resigned and self.eliminated_in is None

    @property
    def is_in_the_hand(self) -> bool:
        return not self.dropped and self.eliminated_in is None

    @property
    def has_drawn(self) -> bool:
        """Whether the seat drew in an earlier turn of this hand. Each such turn left a discard."""
        return bool(self.thrown)

    @property
    def is_away(self) -> bool:
        return self.attendance.is_away and self.is_a_contender

    @property
    def is_played_by_bot(self) -> bool:
        return self.bot is not None or self.resigned


class Bid(NamedTuple):
    seat: int
    by: By


class Question(NamedTuple):
    """A seat's request to go out."""

    phase: Phase
    """The phase in which it asked, and in which its turn goes on."""
    is_allowed: bool = False


class Credit(NamedTuple):
    """The seat that laid a meld, and the one that laid each card now on it."""

    owner: int
    cards: tuple[int, ...]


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
    upcard: Card = ""
    cut: Card = ""
    discard_pile: Cards = ()
    melds: tuple[TableMeld, ...] = ()
    credits: tuple[Credit, ...] = ()
    turns_finished: int = 0
    reshuffles: int = 0
    reshuffled: Cards = ()
    """The discards that last became the stock."""
    just_taken: Card | None = None
    """The single card taken from the pile in this turn, while it is still held."""
    thrower: int | None = None
    passed: tuple[int, ...] = ()
    """The seats that have passed on the top discard."""
    bids: tuple[Bid, ...] = ()
    """The seat that declined the top discard, then those that asked to buy it."""
    question: Question | None = None
    """Set once the seat in turn has asked its partner."""
    knock: Knocked | BigGinShown | None = None
    arranged_out: int | None = None
    """The seat whose arrangement took the last of its cards."""
    hands_drawn: int = 0
    """How many hands in a row have ended with no points."""
    declaration: Declared | None = None
    offers: int = 0
    """How many buys have been offered in the game. This is also the newest offer's number."""
    tabled_by: By = "player"
    """Who made the newest meld or lay-off. If that play goes out, they ended the turn."""
    stopped_by: Stopper | None = None
    withheld: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    sides: tuple[tuple[int, ...], ...] = ()
    """The seats of each side, where seats play as partners. Empty until the first deal."""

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
        is_alone = sum(seat.bot is None for seat in self.seats) <= 1
        return self.setup.hints or (is_alone and not self.setup.rated)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(seat.score for seat in self.seats)

    @property
    def hands_skipped(self) -> int:
        """How many hands `played_as` skips. Rules that vary by hand add it to the hand's number."""
        return self.setup.played_as.hand - 1 if self.setup.played_as else 0

    @property
    def hand_as_played(self) -> int:
        """The hand's number, counting skipped hands. Before the first deal, the first hand's."""
        return max(self.hand, 1) + self.hands_skipped

    def score_as_played(self, seat: int) -> int:
        """The seat's total plus its `played_as` score, for rules that depend on the total."""
        before = self.setup.played_as.scores[seat] if self.setup.played_as else 0
        return before + self.seats[seat].score

    @property
    def contenders(self) -> list[int]:
        """The seats that can still win."""
        return [number for number, seat in enumerate(self.seats) if seat.is_a_contender]

    @property
    def is_uncontested(self) -> bool:
        """Whether one side at most can still win."""
        left = self.contenders
        return len(set(map(self.side_of, left)) if self.sides else left) <= 1

    @property
    def people(self) -> list[int]:
        """The seats of the people who are still in the game."""
        return [number for number in self.contenders if self.seats[number].player]

    @property
    def is_paused(self) -> bool:
        """While all its people are away, a game waits for one to return."""
        is_paused = False
        for seat in self.seats:
            if seat.player and seat.is_a_contender:
                if not seat.attendance.is_away:
                    return False
                is_paused = True
        return is_paused and self.status == "playing"

    @property
    def invited(self) -> list[str]:
        """The players for whom a seat is still reserved."""
        kept = (seat.reserved_for for seat in self.seats if seat.is_free)
        return list(filter(None, kept)) if self.status == "waiting" else []

    @property
    def offer(self) -> int | None:
        """The number of the open offer to buy, if there is one."""
        return self.offers if self.now.phase == "buy" else None

    @property
    def seat_out(self) -> int | None:
        for number, seat in enumerate(self.seats):
            if not (seat.card_count or seat.foot_count or seat.is_eliminated):
                return number
        return None

    @property
    def is_left_to_one(self) -> bool:
        """Whether only one seat is still in the hand, because the others have dropped."""
        return sum([seat.is_in_the_hand for seat in self.seats]) == 1

    def side_of(self, seat: int) -> tuple[int, ...]:
        """Without partners, a seat is a side of its own."""
        for side in self.sides:
            if seat in side:
                return side
        return (seat,)

    def melds_of(self, seat: int) -> tuple[TableMeld, ...]:
        """The melds that belong to the seat's side."""
        side, laid = self.side_of(seat), zip(self.melds, self.credits, strict=True)
        return tuple(meld for meld, credit in laid if credit.owner in side)

    def clockwise_after(self, seat: int) -> list[int]:
        """The other seats that are still in the hand, clockwise from `seat`."""
        others = (*range(seat + 1, len(self.seats)), *range(seat))
        return [number for number in others if self.seats[number].is_in_the_hand]

    def left_of(self, seat: int) -> int:
        return self.clockwise_after(seat)[0]

    def dealt_after(self, dealer: int) -> list[int]:
        """The seats that a new hand is dealt to, in order."""
        seats = (*range(dealer + 1, len(self.seats)), *range(dealer + 1))
        return [number for number in seats if not self.seats[number].is_eliminated]

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for number, seat in enumerate(self.seats):
                if seat.player == player:
                    return number
        return None
