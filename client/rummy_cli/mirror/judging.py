"""Whether an export is sound, and is the game that the log has entered."""

from collections.abc import Sequence

from rummy_cli.mirror.exports import GameFile
from rummy_cli.mirror.findings import Label
from rummy_cli.mirror.log_copy import Entered
from rummy_cli.mirror.messages import Unfinished
from rummy_cli.mirror.trust import Trust
from rummy_cli.verdict import first_finding
from rummy_proof.audit import report_on
from rummy_proof.audit.claims import named
from rummy_proof.log.entries import EndEntry, RulingEntry


def flaw_of(file: GameFile, entered: Sequence[Entered], trust: Trust) -> tuple[Label, str] | None:
    """Raises `Unfinished` if nothing is found wrong, but not all could be checked."""
    if difference := _difference(file, entered):
        return "NOT THE ONE ENTERED", difference
    if file.unreadable:
        raise Unfinished(file.unreadable)
    if file.export.receipt and file.export.receipt.key not in trust.keys:
        trust.refresh()
    report = report_on(file.export, trust.keys)
    if report.findings:
        return "FAULTY", f"Game {file.game} is faulty. {first_finding(report)}"
    if entered and not file.ended_at:
        return "NOT THE ONE ENTERED", f"Game {file.game} is entered, and it has not ended."
    if file.is_public and entered and not all(each.is_public for each in entered):
        return "NOT THE ONE ENTERED", f"Game {file.game} is public, and is entered as private."
    if not report.key:
        raise Unfinished(f"No trusted key signed the export of game {file.game}.")
    if report.unchecked_bots:
        bots = named(report.unchecked_bots)
        raise Unfinished(f"Game {file.game} has moves by {bots}. Upgrade rummy to check them.")
    return None


def _difference(file: GameFile, entered: Sequence[Entered]) -> str | None:
    head, game = file.head, file.game
    if head.id != game:
        return f"The server gives game {head.id} in place of game {game}."
    ends = [each.entry for each in entered if isinstance(each.entry, EndEntry)]
    if ends and head not in ends:
        return (
            f"Game {game} was entered as ending at event {ends[0].seq} with hash {ends[0].hash}. "
            f"The server gives one that stops at event {head.seq} with hash {head.hash[:64]}."
        )
    rulings = [each.entry for each in entered if isinstance(each.entry, RulingEntry)]
    if any(each.hash != head.hash for each in rulings):
        return f"A ruling on game {game} is entered with another hash than the game's last."
    # The export is newer than the copy of the log, so it may have later rulings too.
    if (effects := [each.effect for each in rulings]) != file.effects[: len(effects)]:
        logged, given = (", ".join(map(str, x[:20])) or "none" for x in (effects, file.effects))
        return f"The rulings on game {game} are entered as {logged}. Its export has {given}."
    return None
