"""Runs the checks on one game. A failed check is saved in the game's folder, and is permanent."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Final

import msgspec

from rummy_client import disputes, files, journal
from rummy_client.checks.clocks import Clocks
from rummy_client.checks.findings import Wrong
from rummy_client.checks.kept import Failure, Kept
from rummy_client.checks.seat_state import SeatState, export_of, is_play
from rummy_client.errors import BadReply, CheckFailed, ClientError, Refused, SignedOut, Unseated
from rummy_client.history import History
from rummy_client.player import Player
from rummy_client.result import after_cancellations, on_another_device
from rummy_client.text import all_plain
from rummy_client.waiting import Waiter
from rummy_game.events import HandDealt
from rummy_game.rules import View
from rummy_game.table import Table
from rummy_proof.audit import report_on
from rummy_proof.audit.report import Report
from rummy_proof.chain.ed25519 import PrivateKey
from rummy_proof.chain.receipts import Receipt

SEAT_FILE: Final = "seat.json"

_LONGEST_QUOTE: Final = 8000


class GameVerifier:
    """The caller takes `lock`, the lock on `folder`, before it reads `kept`."""

    def __init__(self, player: Player, kept: Kept, folder: Path, lock: files.Lock) -> None:
        self.player, self.kept, self.folder, self._lock = player, kept, folder, lock
        self.sent_at = player.sent_at.setdefault(kept.game, {})
        self.history = History(player, kept.game, folder)
        self.waiter = Waiter(player.api, self.history)
        self.state = SeatState(kept, Clocks(self.sent_at))
        self._has_counted_reveal = False

    @cached_property
    def signing_key(self) -> PrivateKey:
        """The key that the seat was taken with, which may no longer be the player's newest."""
        return self.player.key_for(self.kept.game, self.kept.key)

    def save(self) -> None:
        files.save(self.folder / SEAT_FILE, self.kept)

    @property
    def is_closed(self) -> bool:
        return self._lock.closed

    def close(self) -> None:
        self.waiter.close()
        self._lock.close()

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Wrap every exchange with the server, to save a failed check and raise `CheckFailed`.

        The player's own code must never run inside it.
        """
        if self.kept.failure:
            raise CheckFailed(self.kept.failure.findings, self.folder, self.dispute)
        if self.is_closed:
            raise ClientError("This seat is closed. Client.open gives it again.")
        try:
            with self._counting_a_break():
                yield
        except Wrong as wrong:
            raise self._failed(wrong) from None
        except BadReply as error:
            raise self._failed(Wrong(len(self.history.records), "malformed", str(error))) from None
        except Refused as refused:
            if refused.code == "not_found" and self._may_have_been_freed():
                raise self._unseated() from None
            if self.kept.stage == "seated" and refused.code in ("not_found", "game_damaged"):
                detail = f"The server no longer shows the game. It says: {refused.detail}"
                seq = len(self.history.records)
                raise self._failed(Wrong(seq, "missing_game", detail)) from None
            raise

    def check(self) -> None:
        """Check the events that have been fetched since the last check."""
        history, state = self.history, self.state
        # Get the receipt first. A server is unlikely to sign a record once it is accused over it.
        is_all_play = all(map(is_play, history.records[state.checked :]))
        is_signed = any(each.receipt.seq == len(history.records) for each in history.views)
        is_dealt = state.game is not None and state.game.table.hand > 0
        if self.kept.stage != "over" and not (is_all_play or (is_dealt and is_signed)):
            history.ask_for_receipt()
        state.catch_up(history.records, history.privates)
        while history.views:
            state.check_bots(view := history.views.pop(0), view.receipt.seq)
        if state.is_unseated:
            raise self._unseated()
        if state.game and state.game.table.status != "waiting" and not self._has_counted_reveal:
            self._count_reveal(is_dealt=state.game.table.hand > 0)
        if state.game and state.game.table.hand and self.kept.changed_keys is None:
            self._compare_keys(state.game.table)

    def view(self) -> View:
        if view := self.state.view():
            return view
        detail = "No seat has the player's own key and seal."
        raise Wrong(len(self.history.records), "wrong_seat", detail)

    def report(self) -> Report:
        history, player = self.history, self.player
        if not any(
            each.seq >= len(history.records) and each.key in player.server_keys
            for each in history.receipts
        ):
            history.ask_for_receipt()
            self.check()
        report = report_on(export_of(history.records), player.server_keys, history.receipts)
        if report.findings:
            raise Wrong.found(*report.findings)
        if self.view().table.status == "finished" and not report.complete:
            raise Wrong(len(history.records), "malformed", "It cannot be checked to its end.")
        self.player.sent_at.pop(self.kept.game, None)
        if not self.kept.sat_here:
            return on_another_device(report)
        return after_cancellations(report, len(self.kept.cancelled_before))

    def dispute(self, claim: str | None = None, hand: int | None = None) -> Any:
        failure = self.kept.failure
        if not (claim or failure):
            raise ValueError("No check has failed, so a dispute needs a claim.")
        events = list(journal.read(self.history.events_file))
        ended = sum(each.get("type") == "hand_ended" for each in events)
        body = disputes.body_of(
            self.kept,
            events,
            self.history.receipts,
            hand or (failure.hand if failure else ended),
            claim or "My client's own check of this game failed.",
        )
        return all_plain(self.player.api.post(f"{self.history.path}/disputes", body))

    @contextmanager
    def _counting_a_break(self) -> Iterator[None]:
        """Count an error between reveal and deal as a cancellation: either can reject a deal."""
        try:
            yield
        except SignedOut:
            # This says nothing of the table. `Reveals` asks about it before the next reveal.
            raise
        except (ClientError, Wrong):
            if self.kept.reveal and not self._has_counted_reveal:
                self.player.reveals.note_cancelled(self.kept.game)
            raise

    def _count_reveal(self, *, is_dealt: bool) -> None:
        kept, reveals = self.kept, self.player.reveals
        if not is_dealt:
            reveals.note_cancelled(kept.game)
        elif cancelled := reveals.note_dealt(kept.game):
            kept.cancelled_before = sorted({*kept.cancelled_before, *cancelled})
            self.save()
        self._has_counted_reveal = True

    def _compare_keys(self, table: Table) -> None:
        kept, opponents = self.kept, self.player.opponents
        # Save this first. After a crash a change is then told twice, and never lost.
        kept.changed_keys = opponents.changed_keys(table)
        self.save()
        may_be_old = table.is_over and (kept.stage == "over" or not kept.sat_here)
        opponents.remember(table, may_be_old=may_be_old)

    def _may_have_been_freed(self) -> bool:
        """Whether a `not_found` could mean that the player's seat was freed.

        A guest who loses their seat at a private table can no longer read it, not even the event
        that freed the seat. That happens only before the table is full, and so before any reveal.
        """
        kept, setup = self.kept, self.kept.terms.setup
        is_guest = setup.visibility == "private" and setup.host != kept.player
        if not (is_guest and kept.is_unfinished) or kept.reveal:
            return False
        try:
            self.state.catch_up(self.history.records, self.history.privates)
        except Wrong as wrong:
            raise self._failed(wrong) from None
        game = self.state.game
        return not game or (game.table.status == "waiting" and not game.table.is_full)

    def _unseated(self) -> Unseated:
        self.kept.stage = "left"
        self.save()
        self.close()
        return Unseated(self.kept.game)

    def _failed(self, wrong: Wrong) -> CheckFailed:
        before = self.history.records[: wrong.findings[0].seq]
        hand = sum(isinstance(each.event, HandDealt) for each in before)
        shown = msgspec.json.encode(wrong.shown).decode()[:_LONGEST_QUOTE] if wrong.shown else ""
        self.kept.failure = Failure(hand, wrong.findings, shown)
        self.save()
        # A signature on the false record is the best evidence, if the server still gives one.
        with suppress(Wrong, ClientError):
            self.history.ask_for_receipt()
        if isinstance(wrong.shown, Receipt):
            self.history.keep_contradicted(wrong.shown)
        self.close()
        return CheckFailed(wrong.findings, self.folder, self.dispute)
