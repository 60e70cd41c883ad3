"""After a restore or lost history the log goes on under a new id. This finds what was lost."""

from msgspec import Raw

from rummy_cli.mirror.findings import Finding, tag
from rummy_cli.mirror.log_copy import LogCopy
from rummy_cli.mirror.messages import counted
from rummy_cli.mirror.parts import Parts
from rummy_proof.log.checkpoints import Note


def name_losses(parts: Parts, copy: LogCopy) -> None:
    """Compare a whole copy with each log that it has taken the place of. This is done once."""
    db = parts.folder.db
    others = db.execute(
        "SELECT origin FROM logs WHERE origin != ? AND NOT is_replaced", [copy.origin]
    )
    for (origin,) in others.fetchall():
        former, lost = LogCopy(parts.folder, origin), 0
        change = tag(former.note, former.origin, copy.origin)
        for index, text in former.missing_from(copy):
            parts.findings.add(f"lost-{change}-{index}", _lost(parts, former, index, text))
            parts.show(f"Comparing the logs: {(lost := lost + 1):,} entries are lost")
        told = (
            f"The log {former.origin} has given way to {copy.origin}. Of the "
            f"{counted(former.size, 'entry', 'entries')} that this mirror had, "
            f"{f'it lost {lost:,}' if lost else 'none is lost'}."
        )
        evidence = {"checkpoints": [former.note, copy.note]}
        parts.findings.add(f"new-id-{change}", Finding("NEW ID", told, evidence, is_loss=True))
        parts.findings.clear(f"shrunk-{tag(origin)}", "The log that shrank has taken a new id.")
        db.execute("UPDATE logs SET is_replaced = 1 WHERE origin = ?", [origin])
        db.commit()


def compare_across_ids(parts: Parts, note: str, copy: LogCopy) -> None:
    """Compare the log with a checkpoint of another id, whose entries the mirror does not have."""
    origin, size, root = checkpoint = Note.read(note).checkpoint
    is_whole = size <= copy.size and copy.root_at(size) == root
    if is_whole and LogCopy.kept(parts.folder, origin):
        return
    outcome = (
        "It starts with the same entries, so none is lost."
        if is_whole
        else "It does not start with the same entries, so some are lost. Only a mirror that "
        "copied them all can name them."
    )
    told = (
        f"The server signed {counted(size, 'entry', 'entries')} of the log {origin}, "
        f"and its log is now {copy.origin}. {outcome}"
    )
    finding = Finding("NEW ID", told, {"checkpoints": [note, copy.note]}, is_loss=True)
    parts.findings.add(f"new-id-{tag(checkpoint)}", finding)


def _lost(parts: Parts, former: LogCopy, index: int, text: bytes) -> Finding:
    evidence: dict[str, object] = {"entries": [former.evidence_of(index)]}
    if game := former.game_of(text):
        parts.shelf.mark_due([game])
        # The game may end again, and its new export would then replace this one.
        if export := parts.shelf.export_of(game):
            evidence["export"] = Raw(export)
    told = f"Entry {index} of {former.origin} is not in the new log: {former.in_words(text)}."
    return Finding("LOST", told, evidence, is_loss=True)
