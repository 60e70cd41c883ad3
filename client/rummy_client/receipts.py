"""The file of the server's receipts for one game or tournament, as `rummy verify` reads it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from rummy_client import files
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.chain.receipts import Receipt, endorsements_in


class Receipts:
    def __init__(self, path: Path, endorsements_of: Callable[[str], Sequence[Endorsement]]) -> None:
        self._path, self._endorsements_of = path, endorsements_of
        self.kept: list[Receipt] = files.load(path, list[Receipt]) or []
        """The latest receipt for each key, so that a new key cannot displace an old key's."""

    def keep(self, receipt: Receipt) -> None:
        kept = self.kept
        if not any(each.key == receipt.key and each.seq >= receipt.seq for each in kept):
            kept = [*(each for each in kept if each.key != receipt.key), receipt]
        self._save(kept)

    def keep_contradicted(self, receipt: Receipt) -> None:
        """Save this receipt beside the others: it takes two to prove two signed histories."""
        self._save([*self.kept, replace(receipt, endorsements=())])

    def _save(self, receipts: Sequence[Receipt]) -> None:
        """Save each receipt with its key's endorsements, so that the file proves it by itself."""
        if (receipts := list(dict.fromkeys(map(self._endorsed, receipts)))) != self.kept:
            files.save(self._path, receipts)
            self.kept = receipts

    def _endorsed(self, receipt: Receipt) -> Receipt:
        kept = endorsements_in(each for each in self.kept if each.key == receipt.key)
        known = dict.fromkeys([*kept, *self._endorsements_of(receipt.key)])
        return replace(receipt, endorsements=tuple(known))
