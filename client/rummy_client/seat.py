"""A player's seat in one game."""

import time
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any, Final, Self

from rummy_bots import Bot
from rummy_client import moves, sitting
from rummy_client.api import LONGEST_WAIT, shaped
from rummy_client.checks.sight import Seen
from rummy_client.errors import ClientError, Refused
from rummy_client.history import Vouched
from rummy_client.result import Result
from rummy_client.text import all_plain
from rummy_client.witness import Witness
from rummy_events.views.hands import HandRecord
from rummy_events.views.tables import GameView
from rummy_game.commands import Command
from rummy_game.events import HandEnded
from rummy_game.rules import View

_SHORTEST_POLL: Final = 0.25


class Seat:
    """For one thread at a time. It holds the game's folder until it has a result, or is closed.

    `on_event` gets each event once, from the first. `on_hand` gets each hand once it has passed.
    """

    def __init__(self, witness: Witness, shown: Vouched | None = None) -> None:
        """A new seat is taken at once, at the table that was `shown`. An old one, on first use."""
        self._witness, self._api = witness, witness.player.api
        self._is_taken_up, self._events_told = False, 0
        self._result: Result | None = None
        self.game_id: str = witness.kept.game
        self.invite: str | None = witness.kept.invite
        self.folder: Path = witness.folder
        self.on_event: Callable[[Seen], object] = lambda seen: None
        self.on_hand: Callable[[HandRecord], object] | None = None
        if shown:
            self._take_up(shown)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def play(
        self,
        bot: Bot,
        *,
        on_event: Callable[[Seen], object] | None = None,
        on_hand: Callable[[HandRecord], object] | None = None,
    ) -> Result:
        """Ask `bot` for each move, until the game is over."""
        self.on_event, self.on_hand = on_event or self.on_event, on_hand or self.on_hand
        while view := self.wait_for_turn():
            self.send(bot(view))
        return self.result()

    def wait_for_turn(self, timeout: float = inf) -> View | None:
        """The view once this seat must act. None if the game ends first, or the time is up.

        This is also what reveals, so call it while the table fills.
        """
        stop, has_looked = time.monotonic() + timeout, False
        while True:
            view = self.view
            self._tell()
            if view.table.is_over:
                return None
            if view.seat in view.table.now.to_act and not view.own.resigned:
                return view
            with self._witness.checking():
                if view.seat in view.table.to_reveal:
                    moves.reveal(self._witness)
                elif has_looked and time.monotonic() >= stop:
                    return None
                else:
                    self._look(min(max(stop - time.monotonic(), 0), LONGEST_WAIT))
                    has_looked = True

    def send(self, command: Command) -> bool:
        """Sign and send one move. False if the game moved on first, as when the clock ran out."""
        self._take_up()
        with self._witness.checking():
            return moves.move(self._witness, command)

    @property
    def view(self) -> View:
        """The game as far as it has been read, from the chain and the seat's own cards."""
        self._take_up()
        return self._witness.view()

    def wire_view(self) -> GameView:
        """The server's own picture, with names and the deadline. Escaped, but not checked."""
        return shaped(all_plain(self._api.get(self._witness.history.path)), GameView)

    def result(self) -> Result:
        """Audit the whole of a game that is over, and close the seat."""
        if self._result:
            return self._result
        witness, view = self._witness, self.view
        if not view.table.is_over:
            raise ClientError("The game is not over.")
        with witness.checking():
            report, history = witness.report(), witness.history
            if witness.kept.stage == "seated":
                witness.kept.stage = "over"
                witness.save()
        self.close()
        new = [each.key for each in history.receipts if each.key not in witness.player.server_keys]
        self._result = Result(
            view.table, view.seat, report, new, history.events_file, history.receipts_file
        )
        return self._result

    def add_bot(self, level: str) -> None:
        """As host, give a free seat to a bot."""
        self._take_up()
        with self._witness.checking():
            if (added := self._witness.kept.terms.added_bots) is not None:
                added.append(level)
                self._witness.save()
            try:
                self._api.post(f"{self._witness.history.path}/seats", {"bot": level})
            except Refused:
                if added:
                    added.pop()
                    self._witness.save()
                raise

    def leave(self) -> None:
        """Give up the seat before the first deal. Afterwards, send `Resign()` instead."""
        with self._witness.checking():
            sitting.leave(self._witness)
        self.close()

    def dispute(self, claim: str | None = None, hand: int | None = None) -> Any:
        """By default about the hand that failed a check, or else the last that finished."""
        return self._witness.dispute(claim, hand)

    def close(self) -> None:
        """Let go of the folder. The seat stays the player's, and can be resumed."""
        self._witness.close()

    def _take_up(self, shown: Vouched | None = None) -> None:
        if self._result:
            return
        with self._witness.checking():
            if not self._is_taken_up:
                sitting.take_up(self._witness)
                self._is_taken_up = True
            if shown:
                self._witness.history.keep(shown)
            # A call that gave up on the server may have left events fetched and not checked.
            if self._witness.sight.checked < len(self._witness.history.records):
                self._witness.check()

    def _look(self, wait: float) -> None:
        history, began = self._witness.history, time.monotonic()
        if not history.fetch(round(wait, 3)):
            # A server that has lost events would also say nothing.
            history.ask_for_receipt()
            time.sleep(max(began + min(wait, _SHORTEST_POLL) - time.monotonic(), 0))
        self._witness.check()

    def _tell(self) -> None:
        sight = self._witness.sight
        while self._events_told < len(sight.seen):
            seen = sight.seen[self._events_told]
            self._events_told += 1
            self.on_event(seen)
            if isinstance(seen.event, HandEnded) and self.on_hand:
                self.on_hand(sight.hands[seen.event.hand - 1].record())
