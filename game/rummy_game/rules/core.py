"""`Rules`, the `Move`s that they allow, and the `View` from which a seat makes one.

Each needs the others, so they share a file.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from rummy_game import commands
from rummy_game.cards import PACK, Card, Cards
from rummy_game.commands import (
    Arrange,
    Ask,
    Command,
    Declare,
    Discard,
    DrawStock,
    GoDown,
    Knock,
    Meld,
    Play,
)
from rummy_game.events import Action, By, Event, Phase
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.scoring import PointAHand, Scoring, Show
from rummy_game.rules.stock import EmptyStock
from rummy_game.table import Seat, Table
from rummy_refusals import Refusal

C = TypeVar("C", bound=Command)
_M = TypeVar("_M")


class Unplayable(ValueError):
    """Raised for rules that do not make a playable game. The message says why."""


class TimeLimit(NamedTuple):
    seconds: int | None
    since: Literal["turn", "phase"]
    """Whether the clock runs from the start of the turn or of the phase."""


class View(Struct, frozen=True):
    """What one seat can see. Moves are judged, and bots choose, from this alone."""

    rules: Rules
    table: Table
    seat: int
    cards: Cards

    @property
    def own(self) -> Seat:
        return self.table.seats[self.seat]

    def legal(self) -> list[Command]:
        """Every command that the seat may send now, `resign` aside."""
        now = self.table.now
        if self.seat not in now.to_act:
            return []
        return [
            command
            for move in self.rules.moves
            if now.phase in move.phases
            for command in move.offer(self)
        ]

    def lists_every_move(self) -> bool:
        """Whether `legal` lists every command that the seat may send, or only a selection."""
        now = self.table.now
        return self.seat not in now.to_act or all(
            move.lists_every_way for move in self.rules.moves if now.phase in move.phases
        )

    def cards_seen(self) -> list[Card]:
        """Own cards, the pile, the cut, the melds, and what the others were seen to pick up."""
        table = self.table
        seen = [*self.cards, *table.discard_pile, *table.cut.split()]
        for meld in table.melds:
            seen += meld.cards
        for other in table.clockwise_after(self.seat):
            seen += table.seats[other].picked_up
        return seen

    def check_holds(self, cards: Cards) -> None:
        for card in cards:
            if card not in self.cards:
                raise Refusal("card_not_held", f"You do not hold {card}.")
            if cards.count(card) > self.cards.count(card):
                raise Refusal("card_not_held", f"You named {card} more often than you hold it.")


class Move(ABC, Generic[C]):
    """One mechanic of play. Invariant: `make` accepts every command that `offer` lists.

    A move sees a seat's view and nothing more, so neither `legal` nor a refusal can leak a card.
    """

    command: type[C]
    phases: ClassVar[tuple[Phase, ...]]
    begins_with: ClassVar[tuple[type[Action], ...]] = ()
    """The kinds of event that can be the first that this move causes."""

    opens_with: ClassVar[Phase | None] = None
    """The phase in which each hand starts, for a move that comes before the first draw."""

    is_the_way_out: ClassVar[bool] = False
    """Whether this is the move by which a seat starts to go out. A game has exactly one."""

    lists_every_way: ClassVar[bool] = True
    """False if there can be too many ways to list, so that `offer` gives only a selection."""

    @abstractmethod
    def offer(self, view: View) -> Iterable[C]:
        """Every way for the seat to make this move now."""

    @abstractmethod
    def make(self, view: View, command: C, by: By) -> list[Event]:
        """What the command causes, or a `Refusal`. Turn and phase are already checked."""

    def read_back(self, action: Action, following: Event | None) -> C | None:
        """The command that caused `action`, or None if another move did.

        By default each field of the command is copied from the event's field of that name.
        `following` is the next event of the same batch.
        """
        if not isinstance(action, self.begins_with):
            return None
        shared = (x for x in self.command.__struct_fields__ if x in action.__struct_fields__)
        make: Callable[..., C] = self.command
        return make(**{name: getattr(action, name) for name in shared})

    def goal(self, table: Table, seat: int | None) -> str:
        """What `seat` must do, in a player's words. With None, what any seat must do.

        Only the move that `is_the_way_out` is asked.
        """
        return "Meld and lay off until you have no cards."

    def first_meld(self, table: Table, seat: int) -> int | None:
        """The least that the seat's first melds must be worth. Only the way out is asked."""
        return None

    def seat_out(self, table: Table) -> int | None:
        """The seat that has gone out. Only the way out is asked."""
        return table.seat_out

    def what_is_due(self, view: View) -> str | None:
        """What to tell a seat whose command does not fit the phase, if not the usual words.

        Only the way out is asked.
        """
        return None

    def objections(self, rules: Rules) -> Iterable[str]:
        """Why this move cannot be part of those rules."""
        return ()

    def plays_with(self, view: View, card: Card) -> Iterable[Play]:
        """The ways in which this move could put `card` on the table at once, as it is taken."""
        return ()

    def with_hands_open(
        self, view: View, command: C, events: list[Event], hands: tuple[Cards, ...]
    ) -> list[Event]:
        """Lets an accepted move that ends the hand revise its events, seeing all the hands."""
        return events

    def once_all_have_answered(self, table: Table) -> list[Event]:
        """What follows when a move has put a question to other seats, and none is left to act."""
        return []

    def time_limit(self, table: Table) -> TimeLimit | None:
        """The time allowed now, where this move sets one in place of the turn's."""
        return None

    def for_silence(self, table: Table) -> C | None:
        """The command that the clock sends when time is up. With None, the stand-in bot plays."""
        return None


class Twist(ABC):
    """A change to one hand's rules, decided by a card that is shown at the deal."""

    cuts: ClassVar[bool] = False
    """Whether the deciding card is a cut, taken after the upcard and set aside, or the upcard."""

    @abstractmethod
    def applied(self, rules: Rules, card: Card) -> Rules: ...

    @abstractmethod
    def objections(self, rules: Rules) -> Iterable[str]: ...


class Duty(ABC):
    """Something that the dealer does in mid-hand, as soon as it is due and before anyone moves."""

    foot: int = 0
    """How many cards this duty needs dealt face down to each seat."""
    never_held: frozenset[Card] = frozenset()
    """The cards that this duty takes out of a hand as soon as they are in it."""

    @abstractmethod
    def due(self, table: Table, hands: tuple[Cards, ...]) -> Event | None: ...


@dataclass(frozen=True)
class Rules:
    """All that decides a game at one table, with its seat count and options settled."""

    hand_sizes: tuple[int, ...]
    """The cards dealt to a seat in hand 1, hand 2 and so on. The last applies to later hands."""
    moves: tuple[Move[Any], ...]
    melding: Melding
    empty_stock: EmptyStock
    scoring: Scoring
    finish: Finish
    pack: Cards = PACK
    stand_in: str = "medium"
    """The bot that plays for the clock, and for a seat that has resigned."""
    twist: Twist | None = None
    has_partners: bool = False
    """Whether alternate seats are partners, who score and win together."""
    covers: frozenset[Card] = frozenset()
    """Cards that cannot be the upcard. If one is turned up, another is turned onto it."""
    duties: tuple[Duty, ...] = ()

    def sides(self, seats: int) -> tuple[tuple[int, ...], ...]:
        count = 2 if self.has_partners else seats
        return tuple(tuple(range(first, seats, count)) for first in range(count))

    def in_the_hand_at(self, table: Table) -> Rules:
        if not (self.twist and (card := table.cut or table.upcard)):
            return self
        if card not in self._twisted:
            self._twisted[card] = self.twist.applied(self, card)
        return self._twisted[card]

    def check(self, seats: int) -> None:
        """Raise `Unplayable` unless these rules make a game for this number of seats."""
        if reasons := list(dict.fromkeys(self._objections(seats))):
            raise Unplayable("; ".join(reasons))

    def hand_size(self, hand: int) -> int:
        return self.hand_sizes[min(hand, len(self.hand_sizes)) - 1]

    @cached_property
    def opening(self) -> Phase:
        return next((move.opens_with for move in self.moves if move.opens_with), "draw")

    @cached_property
    def knocks(self) -> bool:
        return self.allows(Knock)

    @cached_property
    def declares(self) -> bool:
        return self.allows(Declare)

    @cached_property
    def arranges(self) -> bool:
        return self.allows(Arrange)

    @cached_property
    def asks_partner(self) -> bool:
        return self.allows(Ask)

    @property
    def has_upcard(self) -> bool:
        """Where cards are offered, the first is turned up by a player and not by the dealer."""
        return not self.arranges

    @cached_property
    def builds_books(self) -> bool:
        return self.melding.builds_books

    @property
    def cuts(self) -> bool:
        return self.twist is not None and self.twist.cuts

    @cached_property
    def command_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(str(x.command.__struct_config__.tag) for x in self.moves))

    @cached_property
    def way_out(self) -> Move[Any]:
        return next(move for move in self.moves if move.is_the_way_out)

    @cached_property
    def foot(self) -> int:
        return sum(duty.foot for duty in self.duties)

    def allows(self, command: type[Command]) -> bool:
        return any(move.command is command for move in self.moves)

    def move(self, kind: type[_M]) -> _M | None:
        """The mechanic of that kind, if these rules have it."""
        for move in self.moves:
            if isinstance(move, kind):
                return move
        return None

    def move_for(self, command: Command) -> Move[Any]:
        """The first move that takes this kind of command, whatever the phase."""
        for move in self.moves:
            if isinstance(command, move.command):
                return move
        raise Refusal("not_in_ruleset", f"There is no {commands.name_of(command)} in this game.")

    def time_limit(self, table: Table) -> TimeLimit:
        for move in self.moves:
            if limit := move.time_limit(table):
                return limit
        return TimeLimit(table.setup.turn_seconds, "turn")

    def for_silence(self, table: Table) -> Command | None:
        return next(filter(None, (move.for_silence(table) for move in self.moves)), None)

    def read_back(self, action: Action, following: Event | None) -> Command | None:
        """None for an event that no move of these rules causes."""
        return next(filter(None, (move.read_back(action, following) for move in self.moves)), None)

    @cached_property
    def _twisted(self) -> dict[Card, Rules]:
        return {}

    def _objections(self, seats: int) -> Iterator[str]:
        if not self.hand_sizes or min(self.hand_sizes) < 1:
            yield "each seat must be dealt a card"
        elif (
            len(self.pack) - self.cuts
            <= seats * (max(self.hand_sizes) + self.foot) + 1 + self.empty_stock.never_drawn
        ):
            yield f"{len(self.pack)} cards leave no stock once {seats} seats are dealt"
        if not (self.allows(DrawStock) and self.allows(Discard)):
            yield "a turn needs a way to draw from the stock, and a way to discard"
        if sum(move.is_the_way_out for move in self.moves) != 1:
            yield "a game has exactly one way out, such as free melding, going down or knocking"
        if self.arranges != isinstance(self.scoring, PointAHand):
            yield "a card on offer and PointAHand go together"
        uses = Counter((move.command, phase) for move in self.moves for phase in move.phases)
        for command, _ in (use for use, count in uses.items() if count > 1):
            yield f"two moves answer to {command.__name__}"
        if self.has_partners and (seats % 2 or seats < 4 or self.finish.eliminates):
            yield "two sides need four or more seats in pairs, of which none is eliminated"
        if (self.has_partners or self.covers or self.duties) and not self.builds_books:
            yield "partners, covered upcards and the dealer's duties are for games of books"
        if self.builds_books and self.allows(Meld) != self.allows(GoDown):
            yield "melds of one rank are for games of books"
        for move in self.moves:
            yield from move.objections(self)
        yield from self.melding.objections(self.pack)
        yield from self.empty_stock.objections()
        yield from self.finish.objections()
        show: Show | None = "knock" if self.knocks else "declaration" if self.declares else None
        yield from self.scoring.objections(seats, self.finish, show)
        yield from self.twist.objections(self) if self.twist else ()
