"""Following the log: checking that it only grows, and copying what is new."""

import time
from contextlib import suppress
from typing import Final

from rummy_cli.mirror import new_ids
from rummy_cli.mirror.findings import Finding, tag
from rummy_cli.mirror.log_copy import LogCopy
from rummy_cli.mirror.messages import Unfinished, counted
from rummy_cli.mirror.parts import Parts
from rummy_cli.mirror.trees import ServedTree, Tree, WrongTile
from rummy_proof.log.checkpoints import Note
from rummy_proof.log.tiles import WIDTH, Tile

_RETRIES: Final = 3
_PAUSE_SECONDS: Final = 0.7
_LARGEST_CHECKPOINT: Final = 2**16
_MOST_NAMED: Final = 5


def follow(parts: Parts, note: str) -> LogCopy:
    """Bring the copy up to the checkpoint that the server just gave, or up to a later one.

    A wrong tile can be a race with a new id, and a small checkpoint can come from a cache. So both
    are asked for again before they count.
    """
    for _ in range(_RETRIES):
        remember(parts, note)
        if _size(note) >= _size(_largest(parts, Note.read(note).checkpoint.origin)):
            with suppress(WrongTile):
                return _copy_up_to(parts, note)
        time.sleep(_PAUSE_SECONDS)
        note = current_checkpoint(parts)
    remember(parts, note)
    return _copy_up_to(parts, note)


def current_checkpoint(parts: Parts) -> str:
    """The server's checkpoint, which a trusted key has signed."""
    body = parts.server.get("/v1/log/checkpoint", limit=_LARGEST_CHECKPOINT).content()
    try:
        note = Note.read(text := body.decode())
    except ValueError:
        raise Unfinished("The reply to GET /v1/log/checkpoint is no signed checkpoint.") from None
    if not note.signer_among(parts.trust.keys):
        parts.trust.refresh()
    if not (signer := note.signer_among(parts.trust.keys)):
        raise Unfinished(f"No trusted key signed the server's checkpoint. {parts.trust.advice()}")
    parts.trust.keep(signer)
    return text


def remember(parts: Parts, note: str) -> None:
    """Hold the server to a genuine checkpoint, in this run or in a later one."""
    origin = Note.read(note).checkpoint.origin
    parts.folder.db.execute("INSERT OR IGNORE INTO checkpoints VALUES (?, ?)", (note, origin))
    parts.folder.db.commit()


def notice(parts: Parts, copy: LogCopy, text: str) -> None:
    """An export comes with a checkpoint, which must be of the same log as the others."""
    with suppress(ValueError):
        note = Note.read(text)
        origin, size, _ = note.checkpoint
        if text != copy.note and origin == copy.origin and note.signer_among(parts.trust.keys):
            _compare(parts, text, copy) if size <= copy.signed_size else remember(parts, text)


def _copy_up_to(parts: Parts, note: str) -> LogCopy:
    origin = Note.read(note).checkpoint.origin
    copy, served = LogCopy(parts.folder, origin), ServedTree(parts.server, note)
    largest = _largest(parts, origin)
    for earlier in _remembered(parts, origin):
        if earlier == note and served.size >= copy.signed_size:
            continue
        if _size(earlier) <= copy.signed_size:
            _compare(parts, earlier, copy)
        elif _size(earlier) <= served.size:
            _compare(parts, earlier, served)
    if served.size < _size(largest):
        parts.findings.add(f"shrunk-{tag(origin)}", _shrunk(copy, largest, note))
    else:
        parts.findings.clear(f"shrunk-{tag(origin)}", "The log has all its entries again.")
    if served.size < copy.size or not _extends(parts, served, copy):
        raise Unfinished("The server's log does not extend the copy, so nothing more was copied.")
    while copy.size < served.size:
        number, place = divmod(copy.size, WIDTH)
        parts.shelf.mark_due(
            copy.append(served.entries(Tile.in_tree(served.size, 0, number))[place:])
        )
        parts.folder.db.commit()
        parts.show(f"Copying the log: {copy.size:,} of {served.size:,} entries")
    copy.reach(note)
    _forget(parts, note)
    if (
        not (file := parts.folder.path / "checkpoint").exists()
        or file.read_bytes() != note.encode()
    ):
        parts.folder.write(file, note.encode())
    new_ids.name_losses(parts, copy)
    for other in _remembered(parts, origin, of_others=True):
        former = LogCopy.kept(parts.folder, Note.read(other).checkpoint.origin)
        if former and _size(other) <= former.signed_size:
            _compare(parts, other, former)
        else:
            new_ids.compare_across_ids(parts, other, copy)
            _forget(parts, other)
    return copy


def _extends(parts: Parts, served: ServedTree, copy: LogCopy) -> bool:
    if copy.note and served.root_at(copy.signed_size) != Note.read(copy.note).checkpoint.root:
        _report_fork(parts, copy.note, served, copy)
        # Otherwise one checkpoint would pile up here for each run.
        _forget(parts, str(served.note))
        return False
    return served.root_at(copy.size) == copy.root_at(copy.size)


def _compare(parts: Parts, earlier: str, tree: Tree) -> None:
    _, size, root = Note.read(earlier).checkpoint
    if tree.root_at(size) != root:
        _report_fork(parts, earlier, tree)
    _forget(parts, earlier)


def _report_fork(parts: Parts, earlier: str, tree: Tree, copy: LogCopy | None = None) -> None:
    """`tree` does not start as `earlier` says. `copy` has that checkpoint's entries, if given."""
    origin, size, _ = checkpoint = Note.read(earlier).checkpoint
    text = f"The server signed two logs as {origin} that differ in their first {size:,} entries."
    evidence: dict[str, object] = {"checkpoints": [earlier, tree.note]}
    try:
        if copy:
            index = copy.first_difference(tree)
            was, now = (copy.in_words(each.entry(index)) for each in (copy, tree))
            text += f" Entry {index} was {was}, and is now {now}."
            evidence["entries"] = [copy.evidence_of(index), tree.evidence_of(index)]
        elif size:
            # The hashes on the left of this entry's proof give the root of the log up to it.
            evidence["entries"] = [tree.evidence_of(size - 1)]
    except Unfinished:
        text += " The server did not give the tiles that show where."
    parts.findings.add(f"forked-{tag(checkpoint)}", Finding("FORKED", text, evidence))


def _shrunk(copy: LogCopy, largest: str, note: str) -> Finding:
    size = _size(note)
    text = f"The server signed a log of {counted(_size(largest), 'entry', 'entries')}, "
    text += f"and now gives one of {size:,}."
    cut = range(size, copy.size)[:_MOST_NAMED]
    if cut:
        named = ", ".join(copy.in_words(copy.entry(index)) for index in cut)
        more = f" and {copy.size - cut.stop:,} more" if cut.stop < copy.size else ""
        text += f" From entry {size} on, it had {named}{more}."
    evidence = {"checkpoints": [largest, note], "entries": list(map(copy.evidence_of, cut))}
    return Finding("SHRUNK", text, evidence)


def _largest(parts: Parts, origin: str) -> str:
    copied = parts.folder.value("SELECT note FROM logs WHERE origin = ?", origin)
    return max([*_remembered(parts, origin), *filter(None, [copied])], key=_size)


def _remembered(parts: Parts, origin: str, *, of_others: bool = False) -> list[str]:
    """A note whose key has since been withdrawn is left out, since a thief may have signed it."""
    query = "SELECT note FROM checkpoints WHERE (origin != ?) = ?"
    notes = (note for (note,) in parts.folder.db.execute(query, (origin, of_others)))
    return [note for note in notes if Note.read(note).signer_among(parts.trust.keys)]


def _forget(parts: Parts, note: str) -> None:
    parts.folder.db.execute("DELETE FROM checkpoints WHERE note = ?", [note])
    parts.folder.db.commit()


def _size(note: str) -> int:
    return Note.read(note).checkpoint.size
