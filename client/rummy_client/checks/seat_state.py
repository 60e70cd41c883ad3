"""A game as one seat sees it: folded from the chain and its own cards, and checked on the way."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rummy_client.checks import cards
from rummy_client.checks.clocks import Clocks
from rummy_client.checks.findings import Wrong
from rummy_client.checks.kept import Kept
from rummy_game import events
from rummy_game.cards import Cards, in_order, spell
from rummy_game.narration import narrate
from rummy_game.rules import View
from rummy_game.rulesets import rules_at
from rummy_game.table import Table
from rummy_game.transfers import face_down_cards, transfer_in
from rummy_proof.audit.moves import check_mover_is_due, check_without_cards
from rummy_proof.audit.referee import replay
from rummy_proof.audit.seating import check_setup
from rummy_proof.chain.export import Export
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.fold import GameStep, RecordedGame, after, at_the_table
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.receipts import Receipt
from rummy_proof.views.hands import FinishedHand, finished_hands


class Seen(Struct, frozen=True):
    """An event whose link to the chain has been checked."""

    seq: int
    at: str
    hash: str
    event: events.Event
    cards: Cards
    """The cards that the event showed to this seat alone."""

    @property
    def text(self) -> str:
        """The event in words. The client writes them, because the server's text is not hashed."""
        return narrate(self.event, self.cards[0] if self.cards else "")


class _ShownSeat(Struct):
    bot: str | None


class ViewExcerpt(Struct):
    """The only fields that are read from a view. The rest is worked out from the events."""

    id: str
    receipt: Receipt
    seats: list[_ShownSeat]


class SeatState:
    def __init__(self, kept: Kept, clocks: Clocks) -> None:
        self._kept, self._clocks = kept, clocks
        self._held: Cards = ()
        self._replayed: RecordedGame | None = None
        self._live_steps: list[GameStep] = []
        """The replay of the hand in play. Only a stacked deck can be replayed before its end."""
        self._freed: set[int] = set()
        self._bots_seen = {(seat, bot) for seat, bot in enumerate(kept.terms.bots) if bot}
        self._lobby: list[Table] = []
        """The table after each event, up to the first deal."""
        self.game: RecordedGame | None = None
        self.seat: int | None = None
        self.is_unseated = False
        self.seen: list[Seen] = []
        self.hands: list[FinishedHand] = []
        self.checked = 0
        """The `seq` of the last event that passed. After an interrupted check it lags `seen`."""

    def view(self) -> View | None:
        if self.game is None or self.seat is None:
            return None
        table = self.game.table
        return View(rules_at(table), table, self.seat, in_order(self._held))

    def catch_up(self, records: Sequence[GameRecord], privates: Sequence[Any]) -> None:
        """Check and apply the new records. `records` is the whole chain, with no batch cut
        short."""
        try:
            for record in records[len(self.seen) :]:
                self._take(record, privates[record.seq - 1], records)
            if not all(map(is_play, records[self.checked :])):
                self._replay(records)
            self._check_turn()
            self.checked = len(records)
        except Fault as fault:
            raise Wrong.found(fault.finding, fault.also) from None
        except Wrong:
            raise
        except Exception as error:
            # The rules assume valid events. A dishonest server's may make them raise anything.
            seq = min(len(self.seen) + 1, len(records))
            raise Wrong(seq, "malformed", f"The events do not fit the table: {error!r}") from error

    def check_bots(self, view: ViewExcerpt, seq: int) -> None:
        """Check that a view shows the bots that the table had after event `seq`.

        A recorded bot's moves are audited. A person posing as a bot could be told every card.
        """
        recorded = {number: seat.bot for number, seat in enumerate(self._lobby[:seq][-1].seats)}
        for number, shown in enumerate(view.seats):
            if shown.bot != (level := recorded.get(number)):
                was_shown, has = (f"the {x} bot" if x else "no bot" for x in (shown.bot, level))
                detail = f"Seat {number} is shown with {was_shown}, and the record has {has} there."
                raise Wrong(seq, "wrong_setup", detail, view)

    def unknown_changes(self) -> list[events.SeatTaken | events.SeatFreed]:
        assert self.game is not None
        seats, since_creation = self.game.table.seats, self.seen[self.game.timeline.created.seq :]
        replaced = {seat for seat, bot in self._bots_seen if seats[seat].bot != bot}
        return list(self._kept.terms.unknown_changes((x.event for x in since_creation), replaced))

    def _take(self, record: GameRecord, private: Any, records: Sequence[GameRecord]) -> None:
        event, before = record.event, self.game
        cards.check_spelling(record)
        if before is None:
            setup = check_setup(record)
            if self._kept.sat_here:
                self._kept.terms.check_setup(setup)
            self._kept.terms.check_first_bots(records)
            game = after(None, record)
        else:
            self._check_own_name(before, record)
            if is_play(record) and not before.table.hand_is_live:
                raise Wrong(record.seq, "illegal_move", "No hand is being played.")
            if isinstance(event, events.Action) and records[record.seq - 2].last < record.seq:
                check_mover_is_due(before, event, records)
                check_without_cards(before, event, records)
            game = at_the_table(before, record)
            self._clocks.follow(before, record, game)
        if isinstance(event, events.SeatFreed):
            self._kept.terms.check_freeing(event, record.seq)
            self._freed.add(event.seat)
        if isinstance(event, events.SeatTaken) and event.bot and self.seat is not None:
            self._bots_seen.add((event.seat, event.bot))
        if not game.table.hand:
            self._lobby.append(game.table)
        if isinstance(event, events.SeatTaken) and game.table.is_full and self._kept.sat_here:
            self._kept.terms.check_seats(game.table, self._freed, record.seq)
        shown = cards.shown_with(record, self.seat, private, game.table)
        self.game, self._held = game, cards.held_after(record, self.seat, self._held, shown)
        self.seen.append(Seen(record.seq, record.at, record.hash, event, shown))

    def _check_own_name(self, before: RecordedGame, record: GameRecord) -> None:
        """Check what is recorded in the player's name, which the auditor cannot know to be false.

        Leaving and resigning are accepted. They need only a token, so the player may have sent them
        from another device. So is whatever the player's key signed, and the auditor checks that.
        """
        kept, event, seq = self._kept, record.event, record.seq
        if before.table.is_over:
            raise Wrong(seq, "illegal_move", "Nothing can follow the end of a game.")
        match event:
            case events.SeatTaken(player=kept.player, key=kept.key) if not kept.sat_here:
                # The other device may have left and sat down again. Its latest seat counts.
                self.seat, self.is_unseated = event.seat, False
            case events.SeatTaken(player=kept.player, key=kept.key, seal=kept.seal):
                if self.seat is not None or self.is_unseated:
                    raise Wrong(seq, "wrong_seat", "The player's seal stands in two seats.")
                if kept.chosen_seat not in (None, event.seat):
                    detail = f"The player asked for seat {kept.chosen_seat}, not {event.seat}."
                    raise Wrong(seq, "wrong_seat", detail)
                self.seat = event.seat
            case events.SeatFreed(seat=self.seat) | events.SeatLeft(seat=self.seat):
                self.seat, self.is_unseated = None, True
            case events.HandDealt() if before.table.to_reveal or not before.table.is_full:
                raise Wrong(seq, "wrong_deal", "The deal comes before every seat has revealed.")

    def _replay(self, records: Sequence[GameRecord]) -> None:
        """Audit the new events. The replay resumes where it stopped, so late hands are no
        slower."""
        steps = list(replay(export_of(records), self._replayed))
        for record, *_ in steps:
            shown = self.seen[record.seq - 1].cards
            if shown != (dealt := face_down_cards(record.event, record.private, self.seat)):
                detail = f"The seat was shown {spell(shown)}, but the seed gives {spell(dealt)}."
                raise Wrong(record.seq, "wrong_cards", detail)
        if steps:
            self._replayed, steps = steps[-1].after, [*self._live_steps, *steps]
            self.hands = [*self.hands, *finished_hands(steps)]
            table = self._replayed.table
            self._live_steps = [
                each for each in steps if table.hand_is_live and each.after.table.hand == table.hand
            ]
        if self.game and len(self.hands) != self.game.table.hands_finished:
            raise Wrong(self.game.seq, "malformed", "A hand has ended that cannot be checked.")

    def _check_turn(self) -> None:
        view = self.view()
        if view and view.seat in view.table.now.to_act and not view.legal():
            raise Wrong(len(self.seen), "malformed", "The seat must act, and has no legal move.")


def is_play(record: GameRecord) -> bool:
    """False for the lobby's events, and for what the dealer and the clock do around the play."""
    if isinstance(record.event, events.Resigned):
        return record.event.by != "clock"
    is_in_mid_hand = isinstance(record.event, events.Action | events.StockReshuffled)
    return is_in_mid_hand or transfer_in(record.event) is not None


def export_of(records: Sequence[GameRecord]) -> Export:
    ends = (each.event for each in records if isinstance(each.event, events.HandEnded))
    seeds = {end.hand: end.seed for end in ends}
    hashes = [each.hash for each in records]
    return Export(records[0].stream, hashes, list(records), seeds, broken=None, receipt=None)
