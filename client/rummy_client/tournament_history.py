"""Follows a tournament's events, and holds the server to its receipts for them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any, Final, NoReturn, Protocol

import msgspec
from msgspec.structs import replace

from rummy_client import files
from rummy_client.api import LONGEST_WAIT, SHORTEST_POLL, Api, Page, shaped
from rummy_client.checks.findings import Wrong
from rummy_client.checks.tournament_chain import TournamentChain
from rummy_client.errors import BadReply, CheckFailed, ClientError
from rummy_client.receipts import Receipts
from rummy_client.text import all_plain
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.chain.receipts import Receipt
from rummy_proof.views.tournaments import TournamentView
from rummy_tournament.state import Tournament

_POLLS_A_SECOND: Final = 250
"""Each entry slows down so that all of them together poll about this often."""


class Keyholder(Protocol):
    """A player or an app, as far as the server's keys go."""

    @property
    def server_keys(self) -> list[str]: ...
    def admit(self, key: str) -> None: ...
    def endorsements_of(self, key: str) -> Sequence[Endorsement]: ...


class TournamentHistory:
    """`home` is the folder of the player or the app."""

    def __init__(
        self,
        api: Api,
        chain: TournamentChain,
        invite: str | None,
        home: Path,
        keys: Keyholder,
    ) -> None:
        self.api, self.chain, self.invite = api, chain, invite
        self._home, self._keys, self.path = home, keys, f"/v1/tournaments/{chain.id}"
        self.folder = home / "tournaments" / files.name_for(chain.id)
        self.receipts_file = self.folder / "receipts.json"

    def fetch(self, wait: float = 0) -> Tournament:
        """Fetch all new events, waiting up to `wait` seconds for one."""
        # Read these first. Another process may save a receipt for events that come after the fetch.
        kept = self.receipts().kept
        with self._checking():
            while True:
                seq = len(self.chain.events)
                query = {"after": seq, "wait": round(wait, 3) or None, "invite": self.invite}
                page = shaped(self.api.get(f"{self.path}/events", **query, limit=1000), Page)
                self.chain.extend(page.items, seq)
                if not (page.items and page.next):
                    break
            for receipt in kept:
                self._compare(receipt)
        if self.chain.state is None:
            raise BadReply("The server shows a tournament with no events.")
        return self.chain.state

    def states(self, timeout: float = inf) -> Iterator[Tournament]:
        """The state now and after each poll, until it is over or the time is up."""
        stop, state = time.monotonic() + timeout, self.fetch()
        while True:
            began, seen = time.monotonic(), len(self.chain.events)
            yield state
            if state.is_over or began >= stop:
                return
            pause = min(len(state.entries) / _POLLS_A_SECOND, state.terms.show_seconds / 10)
            time.sleep(max(min(began + pause, stop) - time.monotonic(), 0))
            # Whoever shares the chain may have moved it on, and then there is nothing to wait for.
            left = stop - time.monotonic() if self.chain.state is state else 0
            state = self.fetch(min(max(left, 0), LONGEST_WAIT))
            if len(self.chain.events) == seen:
                time.sleep(max(min(began + SHORTEST_POLL, stop) - time.monotonic(), 0))

    def look(self) -> TournamentView:
        return self.read(self.api.get(self.path, invite=self.invite))

    def read(self, reply: Any) -> TournamentView:
        """Check a view's terms and receipt against the record, and keep the receipt."""
        self.fetch()
        view = shaped(all_plain(reply), TournamentView)
        receipt = replace(shaped(msgspec.to_builtins(view.receipt), Receipt), endorsements=())
        with self._checking():
            if not (receipt.game == self.chain.stream and receipt.is_genuine()):
                detail = "A view is of another tournament, or its receipt is not genuine."
                raise Wrong(receipt.seq, "bad_receipt", detail)
            self._keys.admit(receipt.key)
            with files.lock(files.make_folder(self.folder), wait=True):
                receipts = self.receipts()
                if not self.chain.passes_through(receipt.seq, receipt.hash):
                    receipts.keep_contradicted(receipt)
                self._compare(receipt)
                receipts.keep(receipt)
            self.chain.check_terms_shown(view)
        return view

    def receipts(self) -> Receipts:
        return Receipts(self.receipts_file, self._keys.endorsements_of)

    def evidence(self) -> tuple[list[str], list[Receipt]]:
        """The trusted keys, and the receipts that are kept for the tournament and for its games."""
        receipts = self.receipts().kept
        for game in self.fetch().games:
            path = self._home / "games" / files.name_for(game.id) / "receipts.json"
            receipts += files.load(path, list[Receipt]) or []
        return self._keys.server_keys, receipts

    def _compare(self, receipt: Receipt) -> None:
        if not self.chain.passes_through(receipt.seq, receipt.hash):
            detail = f"The server signed another history up to event {receipt.seq} than it shows."
            raise Wrong(receipt.seq, "contradicted_receipt", detail)

    @contextmanager
    def _checking(self) -> Iterator[None]:
        try:
            yield
        except Wrong as wrong:
            raise CheckFailed(wrong.findings, self.folder, _no_dispute) from None


def _no_dispute(_claim: str | None) -> NoReturn:
    raise ClientError(
        "A dispute is about one game. To show this fault, export the tournament and run "
        "`rummy verify` on it with the folder's receipts."
    )
