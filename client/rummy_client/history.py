"""The events that a seat has been shown, and the server's receipts. Events are only appended."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rummy_client import journal
from rummy_client.api import Page, shaped
from rummy_client.checks.findings import Wrong
from rummy_client.checks.links import whole_batches
from rummy_client.checks.seat_state import ViewExcerpt
from rummy_client.player import Player
from rummy_client.receipts import Receipts
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.receipts import Receipt


class History:
    def __init__(self, player: Player, game: str, folder: Path) -> None:
        self._player, self._game, self.path = player, game, f"/v1/games/{game}"
        self.events_file, self.receipts_file = folder / "game.json", folder / "receipts.json"
        self.records: list[GameRecord] = []
        self.privates: list[Any] = []
        self._receipts = Receipts(self.receipts_file, player.endorsements_of)
        self.views: list[ViewExcerpt] = []
        """The views that have yet to be compared with the checked table."""

    @property
    def receipts(self) -> list[Receipt]:
        return self._receipts.kept

    def load(self) -> None:
        """Read the saved events, and drop any from the first damaged one on.

        Damage to the file is not the server's fault. The receipts still bind it to the lost events.
        """
        self.records, self.privates = [], []
        events = list(journal.read(self.events_file))
        with suppress(Wrong):
            self._link(events)
        journal.rewrite(self.events_file, events[: len(self.records)])

    def fetch(self, wait: float = 0) -> bool:
        """Fetch all new events, waiting up to `wait` seconds for one. Returns whether any came."""
        start = len(self.records)
        while True:
            seq = len(self.records)
            reply = self._player.api.get(f"{self.path}/events", after=seq, wait=wait or None)
            page = shaped(reply, Page)
            self.extend(page.items)
            if len(self.records) == seq and (page.items or page.next):
                raise Wrong(seq + 1, "broken_chain", "The events stop in the middle of a move.")
            if page.next is None:
                return len(self.records) > start

    def extend(self, events: Sequence[Any]) -> None:
        seq = len(self.records)
        try:
            self._link(events)
        finally:
            if linked := events[: len(self.records) - seq]:
                journal.append(self.events_file, linked)

    def ask_for_receipt(self) -> None:
        """Get a receipt for the server's head, which must not be behind the events it has shown."""
        seq, view = len(self.records), shaped(self._player.api.get(self.path), ViewExcerpt)
        self.keep(view)
        if view.receipt.seq < seq:
            detail = f"The server showed {seq} events, and now has only {view.receipt.seq}."
            raise Wrong(seq, "contradicted_receipt", detail, view.receipt)

    def keep(self, view: ViewExcerpt) -> None:
        receipt = replace(view.receipt, endorsements=())
        if not (view.id == receipt.game == self._game and receipt.is_genuine()):
            detail = "A view is of another game, or its receipt is not genuine."
            raise Wrong(receipt.seq, "bad_receipt", detail, view)
        self._player.admit(receipt.key)
        self.compare(receipt)
        self._receipts.keep(receipt)
        self.views.append(view)

    def keep_contradicted(self, receipt: Receipt) -> None:
        self._receipts.keep_contradicted(receipt)

    def compare(self, receipt: Receipt) -> None:
        if not self.passes_through(receipt.seq, receipt.hash):
            detail = f"The server signed another history up to event {receipt.seq} than it shows."
            raise Wrong(receipt.seq, "contradicted_receipt", detail, receipt)

    def passes_through(self, seq: int, digest: str) -> bool:
        if seq > len(self.records):
            self.fetch()
        return seq <= len(self.records) and self.records[seq - 1].hash == digest

    def _link(self, events: Sequence[Any]) -> None:
        start, head = len(self.records), self.records[-1] if self.records else None
        for batch in whole_batches(self._game, events, head):
            self.records += batch
            self.privates += [events[each.seq - start - 1].get("private") for each in batch]
