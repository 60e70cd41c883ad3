"""Games that have ended and have no entry yet. A server that works enters them within 2 s."""

import time
from typing import Final

from msgspec import Raw

from rummy_cli.mirror import following
from rummy_cli.mirror.exports import GameFile, ask_for, file_of
from rummy_cli.mirror.findings import Finding
from rummy_cli.mirror.log_copy import LogCopy
from rummy_cli.mirror.messages import Unfinished, counted
from rummy_cli.mirror.parts import Parts
from rummy_cli.mirror.subjects import is_tournament, named, titled

PATIENCE_SECONDS: Final = 15
"""Longer than /readyz takes to notice that the workers have stopped."""
_PAUSE_SECONDS: Final = 0.5


def expect(parts: Parts, copy: LogCopy, file: GameFile) -> None:
    """`file` has ended, and a trusted key has signed it. It is kept until its entry comes."""
    copy.recognise(file.game, file.possible_entries())
    if file.is_public:
        parts.shelf.mark_due([file.game])
    else:
        parts.shelf.add_private(file.game)
    key = file.export.receipt.key if file.export.receipt else ""
    row = file.game, str(file.head), file.ended_at, key, file.text
    parts.folder.db.execute("INSERT OR IGNORE INTO awaited VALUES (?, ?, ?, ?, ?)", row)
    parts.folder.db.commit()


def wait_for_entries(parts: Parts, copy: LogCopy) -> LogCopy:
    """Follow the log until each awaited game has its entry, or has had its time."""
    for game in _new_ones(parts, copy):
        _ask_for_its_entry(parts, game)
    stop = time.monotonic() + PATIENCE_SECONDS
    while _new_ones(parts, copy) and time.monotonic() < stop:
        parts.show("Waiting for the log to enter a game that has ended")
        time.sleep(_PAUSE_SECONDS)
        copy = following.follow(parts, following.current_checkpoint(parts))
        if _new_ones(parts, copy) and parts.server.get("/readyz").status not in (200, 404):
            raise Unfinished("A game has no entry yet, and the server does not say it is ready.")
    return copy


def report_the_rest(parts: Parts, copy: LogCopy, size_before: int) -> None:
    """`size_before` is the log's size before the wait. What it has entered since is kept by now."""
    latest = copy.latest_game(since=size_before)
    reached = parts.shelf.ended_at(latest) if latest else None
    behind = 0
    for game in _unentered(parts, copy):
        query = "SELECT entry, ended_at, key, export FROM awaited WHERE game = ?"
        entry, ended_at, key, export = parts.folder.db.execute(query, [game]).fetchone()
        # After an outage or an upgrade, the log can take long to reach a game.
        if reached and reached <= ended_at and not parts.findings.has(_name(game)):
            behind += 1
            continue
        text = f'{titled(game)} ended at {ended_at}, and the log has no entry "{entry}".'
        evidence = {"checkpoints": [copy.note], "export": Raw(export)}
        is_loss = parts.trust.may_have_lost_history(key)
        parts.findings.add(_name(game), Finding("NOT ENTERED", text, evidence, is_loss))
    if behind:
        parts.leave_unfinished(f"The log is catching up, and lacks {counted(behind, 'game')}.")


def _ask_for_its_entry(parts: Parts, game: str) -> None:
    """An honest server enters a game before it exports it, or says that it cannot just now.

    So a server that is only slow is not accused, however far behind its workers are.
    """
    reply = ask_for(parts.server, game, with_token=parts.shelf.player is not None)
    # A tournament's export says it only by lacking its proof.
    is_exported = is_tournament(game) and reply.status == 200
    if reply.retry_after or (is_exported and not file_of(game, reply.body).checkpoint):
        raise Unfinished(f"The server cannot enter {named(game)} just now.")


def _new_ones(parts: Parts, copy: LogCopy) -> list[str]:
    return [game for game in _unentered(parts, copy) if not parts.findings.has(_name(game))]


def _unentered(parts: Parts, copy: LogCopy) -> list[str]:
    """The awaited games that still have no entry. The others are awaited no longer."""
    db, left = parts.folder.db, []
    for game, entry in db.execute("SELECT game, entry FROM awaited").fetchall():
        if any(str(each.entry) == entry for each in copy.about(game)):
            parts.findings.clear(_name(game), f"{titled(game)} has its entry now.")
            db.execute("DELETE FROM awaited WHERE game = ?", [game])
        else:
            left.append(game)
    db.commit()
    return left


def _name(game: str) -> str:
    return f"not-entered-{game}"
