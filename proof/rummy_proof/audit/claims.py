"""What a record with no faults proves against a dishonest operator, and what is taken on trust."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Self

import rummy_bots
from rummy_game.events import Action, BotRevision, By, Resigned
from rummy_game.narration import seats
from rummy_game.table import Table
from rummy_proof.views.hands import FinishedHand


class Statement(NamedTuple):
    is_proved: bool
    """False if any part of `words` rests on the operator's word."""
    words: str
    """The first sentence is the answer in short, because the web table may fold the rest away."""


class HandSummary(NamedTuple):
    """A summary of a hand with all that the claims need, so the audit need not keep the hand."""

    number: int
    table: Table
    moves: Counter[tuple[int, By]]
    bots: list[BotRevision]
    has_a_choice_by_a_bot: bool
    resigned_unsigned: list[int]
    """The seats that resigned with no signature: by the player's token alone, or by the clock."""

    @classmethod
    def in_(cls, hand: FinishedHand) -> Self:
        moves = [
            (record.event, before.table)
            for record, before, _ in hand.steps
            if isinstance(record.event, Action)
        ]
        return cls(
            hand.number,
            hand.steps[-1].after.table,
            Counter((move.seat, move.by) for move, _ in moves),
            list(dict.fromkeys(move.bot for move, _ in moves if move.bot)),
            any(
                move.by != "player"
                and not isinstance(move, Resigned)
                and rummy_bots.level_for(table, move.seat, move.by)
                for move, table in moves
            ),
            [move.seat for move, _ in moves if isinstance(move, Resigned) and not move.signed],
        )


class Claims:
    """The claims about `hands`, a non-empty subset of the `checked` hands."""

    def __init__(self, hands: Sequence[HandSummary], checked: Sequence[HandSummary]) -> None:
        self._hands, self._table = hands, hands[-1].table
        self._which = f"the {len(hands)} hands checked" if hands[1:] else f"hand {hands[0].number}"
        self._moves = sum((hand.moves for hand in hands), Counter[tuple[int, By]]())
        self._clock_moved = any(by == "clock" for _, by in self._moves)
        # A resignation hands all later play to a bot, so it bears on later hands too.
        self._resigned_unsigned = [
            seat for hand in checked[: hands[-1].number] for seat in hand.resigned_unsigned
        ]

    @cached_property
    def unchecked_bots(self) -> list[BotRevision]:
        named = dict.fromkeys(bot for hand in self._hands for bot in hand.bots)
        return [bot for bot in named if not rummy_bots.can_run(bot)]

    def deal(self) -> Statement:
        table, signed = self._table, fair_for(self._table)
        if (practice := table.setup.practice) and practice.decks:
            return Statement(
                False,
                "This is a practice game, in which decks were stacked in the open. The cards are "
                "those that the record states, and no deal is claimed to be fair.",
            )
        follows = f"The cards of {self._which} follow from the secret in the record"
        if not signed:
            return Statement(
                False,
                f"Not proved either way. {follows}, but no player added a hidden share of their "
                "own to the shuffle. The operator could have picked that secret, or the last "
                "seat's share, after seeing all the rest. That it did not is the operator's word.",
            )
        keys = ", ".join(f"{table.seats[seat].key[:16]} for seat {seat}" for seat in signed)
        fair = (
            f"{follows}, and from a random share that {seats(signed)} kept hidden until nothing "
            f"else could change. This holds for you only if one of these keys is yours: {keys}."
        )
        if practice:
            fair += " It is a practice game with no stacked deck, whose host may name the dealer."
        if plain := [n for n, seat in enumerate(table.seats) if not (seat.bot or seat.key)]:
            return Statement(
                False,
                f"Proved fair only for {seats(signed)}. {fair} No share was hidden by "
                f"{seats(plain)}, for whom the deal rests on the word of the operator and of "
                f"{seats(signed)}.",
            )
        return Statement(
            True,
            f"No: it is proved fair for {seats(signed)}. {fair} No record can show whether "
            "somebody looked at the cards after the deal.",
        )

    def score(self) -> Statement:
        return Statement(True, f"Yes. Every point of {self._which} follows from the cards.")

    def moves(self) -> Statement:
        allowed = f"The rules allow every move of {self._which}"
        if self._clock_moved:
            return Statement(
                False,
                f"{allowed}, but that time had really run out when the clock moved is the "
                "operator's word.",
            )
        return Statement(True, f"Yes. {allowed}.")

    def movers(self) -> Statement:
        table = self._table
        unsigned = [
            number
            for number, seat in enumerate(table.seats)
            if self._moves[number, "player"] and not seat.key
        ]
        caveats = []
        if unsigned:
            caveats.append(f"Who moved for {seats(unsigned)} is the operator's word.")
        if resigned := self._resigned_unsigned:
            caveats.append(
                f"That {seats(resigned)} resigned is the operator's word: it was not signed."
            )
        if self._clock_moved:
            caveats.append("That the clock moved only for a silent player is the operator's word.")
        if table.stopped_by:
            caveats.append("Who stopped the game is the operator's word.")
        if caveats:
            lead = "The record names them, but part of it is only the operator's word."
        elif any(by == "player" for _, by in self._moves):
            lead = "Each person signed their own moves."
        else:
            lead = "No person made a move."
        told = [lead, *map(self._who_moved_for, range(len(table.seats))), *caveats]
        if any(seat.key for seat in table.seats):
            told.append("A signature proves something only if the key is yours, so compare it.")
        return Statement(not caveats, " ".join(told))

    def _who_moved_for(self, number: int) -> str:
        seat, reserved = self._table.seats[number], self._table.setup.reserved_for(number)
        own, bot, clock = (self._moves[number, by] for by in ("player", "bot", "clock"))
        is_replaced = reserved and seat.player != reserved
        name = f"Seat {number}" + (", first reserved for somebody else" if is_replaced else "")
        if seat.player is None:
            return f"{name}: {bot} by the bot."
        signing = f"whose key is {seat.key[:16]}" if seat.key else "unsigned"
        stand_in = f", {bot} by a bot after resigning" if bot else ""
        return f"{name}: {own} by the player, {signing}{stand_in}, and {clock} by the clock."

    def bots(self) -> Statement:
        if self.unchecked_bots:
            return Statement(
                False,
                f"Not checked. This release does not have {named(self.unchecked_bots)}, so that "
                "those moves came from the bot's own view is the operator's word.",
            )
        if not any(hand.has_a_choice_by_a_bot for hand in self._hands):
            return Statement(True, self._without_bots())
        if self._table.setup.format == 1:
            return Statement(
                False,
                "Not checked. A record of format 1 does not say which revision of a bot moved, so "
                "that the bots played fairly is the operator's word.",
            )
        return Statement(
            True,
            f"No. Each move of a bot or the clock in {self._which} was worked out again from only "
            "what that seat could see, and came out the same.",
        )

    def _without_bots(self) -> str:
        """A record cannot show what a player asked for, so the reader is told what to compare."""
        people = [number for number, seat in enumerate(self._table.seats) if seat.player]
        return (
            f"The record has no move by a bot in {self._which}, and says that a person played as "
            f"{seats(people)}. If you asked for a bot there or were shown one, you were deceived."
        )


def fair_for(table: Table) -> list[int]:
    """The seats whose deals can be proved fair: the signed ones, unless decks were stacked.

    A plain seat never counts. The operator can read its entropy first, and backdate any receipt.
    """
    is_stacked = table.setup.practice is not None and table.setup.practice.decks
    return [] if is_stacked else [number for number, seat in enumerate(table.seats) if seat.key]


def named(bots: Sequence[BotRevision]) -> str:
    return " or ".join(f"revision {bot.revision} of {bot.level[:40]}" for bot in bots[:5])
