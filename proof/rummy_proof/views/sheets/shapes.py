"""What a score sheet holds. Its texts name a player as `Seat 0`, and a card as `7H`."""

from msgspec import Struct

from rummy_game.schema_types import Cards, SeatNumbers


class SheetLine(Struct, frozen=True):
    label: str
    points: int
    cards: Cards = ()
    values: tuple[int, ...] = ()
    """What each of `cards` is worth. They add up to `points`, but for its sign."""
    working: str = ""
    """The arithmetic that gives `points`, where no cards do."""


class SheetCards(Struct, frozen=True):
    label: str
    cards: Cards
    values: tuple[int, ...] = ()
    """What each of `cards` is worth. Empty where that played no part."""


class SheetRow(Struct, frozen=True):
    """One side's score."""

    seats: SeatNumbers
    before: int
    lines: list[SheetLine]
    """They add up to `points`. Each doubling, half, cap, minimum and bonus has its own."""
    points: int
    score: int
    """`before` plus `points`, unless the seat has rejoined."""
    notes: tuple[str, ...] = ()
    """For each of `seats`, a word on why it is out of the game, or an empty string."""
    melds: tuple[SheetCards, ...] = ()
    """The melds that were held in the hand. They have labels only where their kind matters."""
    unscored: tuple[SheetCards, ...] = ()
    """The side's other cards that are in none of its `lines`."""


class FinalSheet(Struct, frozen=True):
    ending: str
    """Why the game ended, who won it, and why any better score did not."""
    winners: SeatNumbers
    rows: list[SheetRow]
    """Their `lines` are the bonuses for the game."""


class ScoreSheet(Struct, frozen=True):
    ending: str
    """Who ended the hand and how, and whom it put out of the game."""
    wilds: Cards
    rows: list[SheetRow]
    final: FinalSheet | None
    """Only for the last hand of a game. It gives the result as played, without any ruling."""
