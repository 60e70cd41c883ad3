"""A player's seat in one game."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from math import inf
from pathlib import Path
from typing import Any, Final, Self

from rummy_bots import Bot
from rummy_client import moves, sitting, tables
from rummy_client.api import LONGEST_WAIT, shaped
from rummy_client.checks.seat_state import Seen, ViewExcerpt
from rummy_client.checks.terms import change_in
from rummy_client.errors import ClientError
from rummy_client.result import Result
from rummy_client.text import all_plain
from rummy_client.verifier import GameVerifier
from rummy_game.commands import Command, Return
from rummy_game.events import HandEnded
from rummy_game.rules import View
from rummy_proof.views.hands import HandRecord
from rummy_proof.views.tables import GameView

_LOBBY_WAIT: Final = 10
"""The longest poll before the deal, in seconds. A quick match frees the seat of a player who has
not polled for 30 seconds."""

_OTHER_DEVICE_WAIT: Final = 3
"""The seconds that the device which sat down gets to reveal, before the player is told of it."""


class Seat:
    """A seat, for one thread at a time. It locks the game's folder until `result` or `close`.

    `on_event` gets each event once, from the first. `on_hand` gets each finished hand once it has
    passed its checks.
    """

    def __init__(self, verifier: GameVerifier, shown: ViewExcerpt | None = None) -> None:
        """With `shown`, sit at that table now. Without it, resume the saved seat on first use."""
        self._verifier, self._api = verifier, verifier.player.api
        self._is_taken_up, self._events_told = False, 0
        self._result: Result | None = None
        self.game_id: str = verifier.kept.game
        self.invite: str | None = verifier.kept.invite
        self.folder: Path = verifier.folder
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
        """Wait until this seat must act, and return its view. None at the game's end or on timeout.

        This also sends the reveal, so call it while the table fills. If the seat is away, it sends
        `Return`.
        """
        for view in self._follow(timeout):
            self._tell()
            if _is_away(view):
                self.send(Return())
            elif _must_act(view):
                return view
        return None

    def wait_for_start(self, timeout: float = inf) -> bool:
        """Whether the first hand was dealt before the time was up or the table cancelled."""
        return any(view.table.hand for view in self._follow(timeout))

    def catch_up(self) -> View | None:
        """Fetch new events, reveal if that is due, and return the view if this seat must act.

        It never waits. A seat that is away stays away, because its player may really be absent.
        """
        if self._is_taken_up and not self.view.table.is_over:
            with self._verifier.checking():
                self._verifier.history.fetch()
        if (view := self.view).seat in view.table.to_reveal:
            with self._verifier.checking():
                moves.reveal(self._verifier)
        self._tell()
        return view if _must_act(view := self.view) else None

    def play_turn(self, bot: Bot) -> None:
        """Catch up, return if away, and ask `bot` for each move that is due. It never waits."""
        self.catch_up()
        while _is_away(view := self.view) or _must_act(view):
            self.send(Return() if _is_away(view) else bot(view))
            self._tell()

    def send(self, command: Command) -> bool:
        """Sign and send one move. False if the game moved on first, as when the clock ran out.

        If the seat is known to be away, `Return` is sent first.
        """
        with self._seated():
            return moves.move(self._verifier, command)

    @property
    def view(self) -> View:
        """The game as far as it has been read, from the chain and the seat's own cards."""
        self._take_up()
        return self._verifier.view()

    @property
    def changed_keys(self) -> list[int]:
        """From the first deal on, the seats whose player had last used another key."""
        self._take_up()
        return list(self._verifier.kept.changed_keys or ())

    def wire_view(self) -> GameView:
        """The server's own view, with names and the deadline, escaped for a terminal.

        Only the bots in it are checked, and only while the seat is open.
        """
        history = self._verifier.history
        reply = self._api.get(history.path)
        if not self.is_closed:
            is_waiting = self.view.table.status == "waiting"
            with self._verifier.checking():
                # Fetch no events during play: the caller may have chosen a move from the last view.
                if is_waiting:
                    history.keep(shaped(reply, ViewExcerpt))
                    self._verifier.check()
                else:
                    self._verifier.state.check_bots(
                        shaped(reply, ViewExcerpt), len(history.records)
                    )
        return shaped(all_plain(reply), GameView)

    def result(self) -> Result:
        """Audit the whole of a game that is over, and close the seat."""
        if self._result:
            return self._result
        if not self.view.table.is_over:
            self.catch_up()
        verifier, view = self._verifier, self.view
        if not view.table.is_over:
            raise ClientError("The game is not over.")
        with verifier.checking():
            report, history = verifier.report(), verifier.history
            if verifier.kept.stage == "seated":
                verifier.kept.stage = "over"
                verifier.save()
        changed = self.changed_keys
        self.close()
        new = [each.key for each in history.receipts if verifier.player.is_new(each.key)]
        self._result = Result(
            view.table, view.seat, report, new, history.events_file, history.receipts_file, changed
        )
        return self._result

    def add_bot(self, level: str, *, seat: int | None = None) -> None:
        """As host, give a free seat to a bot. Where there are partners, `seat` says which."""
        with self._seated():
            sitting.add_bot(self._verifier, level, seat)

    def free(self, seat: int) -> None:
        """As host, unseat a player or a bot, or end a reservation, while the table is not full."""
        self.expect_freeing(seat)
        with self._verifier.checking():
            tables.free(self._api, self.game_id, seat)

    def expect_freeing(self, seat: int) -> None:
        """Agree beforehand that the host frees that seat."""
        # This stays saved even if the server refuses, since a retry can be refused after a try
        # that worked.
        with self._seated():
            sitting.agree_to(self._verifier, [seat])

    def accept_changes(self) -> None:
        """After `TableChanged`: the player made those changes, or agrees to them."""
        with self._seated():
            sitting.agree_to(self._verifier, map(change_in, self._verifier.state.unknown_changes()))

    def leave(self) -> None:
        """Give up the seat before the first deal. Afterwards, send `Resign()` instead."""
        with self._verifier.checking():
            sitting.leave(self._verifier)
        self.close()

    def dispute(self, claim: str | None = None, hand: int | None = None) -> Any:
        """Open a dispute. `hand` defaults to the one that failed a check, or the last finished."""
        return self._verifier.dispute(claim, hand)

    @property
    def is_closed(self) -> bool:
        return self._verifier.is_closed

    def close(self) -> None:
        """Unlock the folder. The seat stays the player's, and can be resumed."""
        self._verifier.close()

    def _seated(self) -> AbstractContextManager[None]:
        self._take_up()
        return self._verifier.checking()

    def _take_up(self, shown: ViewExcerpt | None = None) -> None:
        if self._result:
            return
        with self._verifier.checking():
            if not self._is_taken_up:
                sitting.take_up(self._verifier, is_new=shown is not None)
                self._is_taken_up = True
            if shown:
                self._verifier.history.keep(shown)
            # A call that gave up on the server may have left events fetched and not checked.
            if shown or self._verifier.state.checked < len(self._verifier.history.records):
                self._verifier.check()

    def _follow(self, timeout: float) -> Iterator[View]:
        """Yield the view after each change, until the game's end or the timeout. Reveal if due."""
        stop, has_looked = time.monotonic() + timeout, False
        while True:
            view, seen = self.view, len(self._verifier.state.seen)
            yield view
            if len(self._verifier.state.seen) > seen:
                continue
            if view.table.is_over:
                return
            with self._verifier.checking():
                left = max(stop - time.monotonic(), 0)
                if view.seat in view.table.to_reveal:
                    if not self._verifier.kept.sat_here:
                        self._look(min(left, _OTHER_DEVICE_WAIT))
                    if len(self._verifier.state.seen) == seen:
                        moves.reveal(self._verifier)
                elif has_looked and not left:
                    return
                else:
                    self._look(min(left, LONGEST_WAIT if view.table.hand else _LOBBY_WAIT))
                    has_looked = True

    def _look(self, wait: float) -> None:
        self._verifier.waiter.wait(wait, may_stream=self._verifier.view().table.hand > 0)
        self._verifier.check()

    def _tell(self) -> None:
        state = self._verifier.state
        while self._events_told < len(state.seen):
            seen = state.seen[self._events_told]
            self._events_told += 1
            self.on_event(seen)
            if isinstance(seen.event, HandEnded) and self.on_hand:
                self.on_hand(state.hands[seen.event.hand - 1].record())


def _is_away(view: View) -> bool:
    return view.own.is_away and view.table.status == "playing"


def _must_act(view: View) -> bool:
    return view.seat in view.table.now.to_act and not (view.own.resigned or view.own.is_away)
