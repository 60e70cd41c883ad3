"""Fetching, auditing and keeping each game and tournament that is due."""

from collections import defaultdict
from typing import Final

from msgspec import Raw

from rummy_cli.mirror import awaiting, following, judging, tournaments
from rummy_cli.mirror.downloads import Download
from rummy_cli.mirror.exports import Gone, fetch
from rummy_cli.mirror.findings import Finding, Label, tag
from rummy_cli.mirror.log_copy import Entered, LogCopy
from rummy_cli.mirror.messages import Unfinished
from rummy_cli.mirror.parts import Parts
from rummy_cli.mirror.server import Unavailable
from rummy_cli.mirror.shelf import Due
from rummy_cli.mirror.subjects import is_tournament, titled
from rummy_proof.log.checkpoints import Note
from rummy_proof.log.entries import EndEntry

_FAILURES_IN_A_ROW: Final = 3
"""One game that the server cannot give must not hold up the rest. So many mean an outage."""


def check_due(parts: Parts, copy: LogCopy) -> None:
    total, failures = parts.shelf.count_due(), 0
    for done, due in enumerate(parts.shelf.due()):
        parts.show(f"Checking games: {done:,} of {total:,}")
        try:
            _check(parts, copy, due)
            failures = 0
        except Unfinished as trouble:
            failures = failures + 1 if isinstance(trouble, Unavailable) else 0
            if failures == _FAILURES_IN_A_ROW:
                raise
            parts.leave_unfinished(trouble)
            parts.shelf.postpone(due.game)


def _confirm_the_id(parts: Parts, copy: LogCopy) -> None:
    """Call this before accusing. A server that has just lost history says so by a new id."""
    if Note.read(following.current_checkpoint(parts)).checkpoint.origin != copy.origin:
        raise Unavailable("The log has just taken a new id. Run this again.")


def _check(parts: Parts, copy: LogCopy, due: Due) -> None:
    """A game stays due until it is in order, so one that is missing or wrong is tried each run."""
    game, entered = due.game, copy.about(due.game)
    _check_entered_once(parts, copy, game, entered)
    if not entered:
        parts.shelf.uncheck(game)
    # A private game's entries can be recognised only once the game has been seen.
    is_wanted = due.checked != _name_of(entered) if entered else due.is_private
    if is_wanted and _fetch(parts, copy, due):
        _confirm_the_id(parts, copy)
        if finding := _fetch(parts, copy, due):
            parts.findings.add(f"game-{game}", finding)
            parts.shelf.postpone(game)
            return
    why = "is in order again" if copy.about(game) else "is not in the new log"
    parts.findings.clear(f"game-{game}", f"{titled(game)} {why}.")
    parts.shelf.settle(game)


def _fetch(parts: Parts, copy: LogCopy, due: Due) -> Finding | None:
    """Keep the game if it is in order. Otherwise leave any earlier copy as it is."""
    game, server, download = due.game, parts.server, None
    try:
        if is_tournament(game):
            download = Download(parts, game, with_token=due.is_private)
        file = download.file if download else fetch(server, game, with_token=due.is_private)
    except Gone as answer:
        if entered := copy.about(game):
            return _finding(copy, entered, "MISSING", f"{titled(game)} is in the log, but {answer}")
        if not parts.shelf.ended_at(game):
            # Nothing signed shows that it exists. It is tried for as long as it is listed.
            parts.leave_unfinished(f"{titled(game)} is listed as yours, but {answer}")
            parts.shelf.set_listed_at(None)
        return None
    if file.ended_at and file.export.game == game:
        copy.recognise(game, file.possible_entries())
    entered = copy.about(game)
    _check_entered_once(parts, copy, game, entered)
    if download and (flaw := tournaments.flaw_of(parts, download, entered)):
        return _finding(copy, entered, *flaw, export=Raw(file.text))._replace(
            attached=download.path
        )
    if not download and (flaw := judging.flaw_of(file, entered, parts.trust)):
        return _finding(copy, entered, *flaw, export=Raw(file.text))
    if file.checkpoint:
        following.notice(parts, copy, file.checkpoint)
    if not file.ended_at:
        return None
    if any(each.entry == file.head for each in entered):
        export, checked = download.path if download else file.text, _name_of(entered)
        parts.shelf.keep(game, export, checked, file.ended_at, is_public=file.is_public)
    else:
        awaiting.expect(parts, copy, file)
    return None


def _check_entered_once(parts: Parts, copy: LogCopy, game: str, entered: list[Entered]) -> None:
    """A tournament has an entry for each ruling after its end, but only one for any event."""
    by_event = defaultdict(list)
    for each in entered:
        if isinstance(each.entry, EndEntry):
            by_event[each.entry.seq if is_tournament(game) else 0].append(each)
    if ends := next((found[:2] for found in by_event.values() if found[1:]), None):
        text = f"{titled(game)} has entries {ends[0].position} and {ends[1].position} of the log."
        parts.findings.add(f"twice-{game}", _finding(copy, ends, "ENTERED TWICE", text))


def _finding(
    copy: LogCopy, entered: list[Entered], label: Label, text: str, **more: object
) -> Finding:
    proofs = [copy.evidence_of(x.position) | {"stands_for": str(x.entry)} for x in entered[:100]]
    return Finding(label, text, {"entries": proofs, **more})


def _name_of(entered: list[Entered]) -> str:
    """It is the same under a new id, so games that were not lost are not fetched again."""
    return tag([(str(each.entry), each.is_public) for each in entered], length=64)
