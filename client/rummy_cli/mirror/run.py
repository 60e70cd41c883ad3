"""One run of `rummy mirror`, step by step."""

import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rummy_cli.mirror import awaiting, following, games, given, own_games, receipts
from rummy_cli.mirror.findings import Findings
from rummy_cli.mirror.folder import opened
from rummy_cli.mirror.log_copy import LogCopy
from rummy_cli.mirror.messages import Unfinished, counted, say
from rummy_cli.mirror.parts import Parts
from rummy_cli.mirror.server import Server
from rummy_cli.mirror.shelf import Shelf
from rummy_cli.mirror.trust import Trust
from rummy_cli.progress import ticker
from rummy_proof.log.checkpoints import Note


class Options(NamedTuple):
    keys: Sequence[str]
    token: str | None
    checkpoints: Sequence[Path]
    receipts: Sequence[Path]
    accept_loss: bool
    recheck: bool


def mirror(address: str, path: Path, options: Options) -> int:
    """Returns the exit code. Python's own for a crash or an interrupt would accuse the server."""
    notes = {file: given.load_checkpoint(file) for file in options.checkpoints}
    held = given.load_held(options.receipts)
    try:
        with ticker() as show:
            server = Server(address, options.token, show)
            with opened(path.expanduser()) as folder:
                trust = Trust(folder, server, options.keys, given.endorsements_of(held))
                parts = Parts(folder, server, trust, Shelf(folder), Findings(folder), show)
                return _run(parts, options, notes, held)
    except Unfinished as trouble:
        say(str(trouble), "UNFINISHED")
    except KeyboardInterrupt:
        say("It was interrupted. The next run goes on from here.", "UNFINISHED")
    except Exception:
        traceback.print_exc()
        say("rummy mirror itself failed, which says nothing about the server.", "CRASHED")
    return 2


def _run(
    parts: Parts, options: Options, notes: Mapping[Path, str], held: Mapping[str, given.Held]
) -> int:
    summary = ""
    try:
        copy = _check_games(parts, _follow_the_log(parts, notes), options, held)
        kept, tournaments = parts.shelf.count_kept()
        holds = counted(kept, "game")
        holds += f" and {counted(tournaments, 'tournament')}" if tournaments else ""
        summary = (
            f"The log {copy.origin} has {counted(copy.size, 'entry', 'entries')}. The folder holds "
            f"{holds}, of which this run saved "
            f"{parts.shelf.saved:,}."
        )
    except Unfinished as trouble:
        parts.leave_unfinished(trouble)
    if options.accept_loss:
        parts.findings.accept_losses()
    if found := parts.findings.report():
        say(f"{counted(found, 'finding')}. {summary}".strip(), "NOT IN ORDER", "red")
        return 1
    if not parts.is_finished:
        say(f"{summary} Not all could be checked, so there is no verdict. Run this again.".strip())
        return 2
    say(summary, "IN ORDER", "green")
    return 0


def _follow_the_log(parts: Parts, notes: Mapping[Path, str]) -> LogCopy:
    parts.trust.refresh()
    current = following.current_checkpoint(parts)
    for file, note in notes.items():
        if Note.read(note).signer_among(parts.trust.keys):
            following.remember(parts, note)
        else:
            parts.leave_unfinished(f"Ignored {file}, since no trusted key signed that checkpoint.")
    return following.follow(parts, current)


def _check_games(
    parts: Parts, copy: LogCopy, options: Options, held: Mapping[str, given.Held]
) -> LogCopy:
    if parts.server.has_token:
        try:
            own_games.sign_in(parts)
            own_games.find_new(parts, copy, afresh=options.recheck)
        except Unfinished as trouble:
            parts.leave_unfinished(f"Your own games could not be listed. {trouble}")
    if options.recheck:
        parts.shelf.mark_all_due()
    games.check_due(parts, copy)
    receipts.check_all(parts, copy, held)
    size_before, copy = copy.size, awaiting.wait_for_entries(parts, copy)
    games.check_due(parts, copy)
    awaiting.report_the_rest(parts, copy, size_before)
    count, first = copy.unread()
    if first is not None:
        parts.leave_unfinished(
            f"This release cannot check {counted(count, 'entry', 'entries')}, such as entry "
            f"{first}, {copy.in_words(copy.entry(first))}. Upgrade rummy."
        )
    return copy
