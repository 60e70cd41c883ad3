"""What is wrong with the server. A finding outlasts its run, and has a file of evidence."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from rummy_cli.mirror.folder import Folder
from rummy_cli.mirror.messages import say

Label: TypeAlias = Literal[
    "FORKED",
    "SHRUNK",
    "ENTERED TWICE",
    "MISSING",
    "FAULTY",
    "NOT THE ONE ENTERED",
    "NOT ENTERED",
    "CONTRADICTED",
    "NEW ID",
    "LOST",
]


class Finding(NamedTuple):
    label: Label
    text: str
    evidence: Mapping[str, object]
    is_loss: bool = False
    """Whether lost history can explain it, so that --accept-loss settles it."""
    attached: Path | None = None
    """A tournament's whole export, which is moved to stand beside the evidence."""


class Findings:
    """Each has a name, which is the same in every run and gives the name of its file."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._db = folder, folder.db

    def add(self, name: str, finding: Finding) -> None:
        """Record a finding, unless it stands or was accepted. So its first evidence is kept."""
        if self.has(name):
            # It may have become a loss since, if the server has given up the key that signed.
            loss = "UPDATE findings SET status = 'loss' WHERE name = ? AND status = 'fault' AND ?"
            self._db.execute(loss, (name, finding.is_loss))
        else:
            label, text, evidence, is_loss, attached = finding
            if attached:
                self._folder.move(attached, self._file(name).with_suffix(".ndjson"))
            content = msgspec.json.encode({"finding": label, "detail": text, **evidence})
            self._folder.write(self._file(name), content + b"\n")
            row = name, label, text, "loss" if is_loss else "fault"
            self._db.execute("INSERT INTO findings VALUES (?, ?, ?, ?)", row)
        self._db.commit()

    def has(self, name: str) -> bool:
        return bool(self._folder.value("SELECT 1 FROM findings WHERE name = ?", name))

    def clear(self, name: str, why: str) -> None:
        """The finding no longer stands. Its evidence stays in the folder."""
        if self._db.execute("DELETE FROM findings WHERE name = ?", [name]).rowcount:
            say(why, "CLEARED", "green")

    def accept_losses(self) -> None:
        for label, text in self._lines("loss"):
            say(text, f"{label}, ACCEPTED")
        self._db.execute("UPDATE findings SET status = 'accepted' WHERE status = 'loss'")
        self._db.commit()

    def report(self) -> int:
        """Print those that stand, and return how many they are."""
        counts = {"fault": 0, "loss": 0}
        for status in counts:
            for label, text in self._lines(status):
                say(text, label, "red")
                counts[status] += 1
        if counts["loss"]:
            say("An honest server can lose history. To go on from what is left, add --accept-loss.")
        return sum(counts.values())

    def _lines(self, status: str) -> Iterator[tuple[str, str]]:
        query = "SELECT name, label, text FROM findings WHERE status = ? ORDER BY rowid"
        for name, label, text in self._db.execute(query, [status]):
            yield label, f"{text} Evidence: {self._file(name)}"

    def _file(self, name: str) -> Path:
        return self._folder.path / "evidence" / f"{name.replace(':', '-')}.json"


def tag(*parts: object, length: int = 16) -> str:
    """A short name for things that the server chose, and that may be unfit for a file's name."""
    return sha256(repr(parts).encode()).hexdigest()[:length]
