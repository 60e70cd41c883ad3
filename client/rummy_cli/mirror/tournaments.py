"""Whether a tournament's export is sound, and is the tournament that the log has entered."""

from collections.abc import Iterator, Sequence

from rummy_cli.mirror.downloads import Download
from rummy_cli.mirror.exports import TournamentFile
from rummy_cli.mirror.findings import Label
from rummy_cli.mirror.log_copy import Entered
from rummy_cli.mirror.messages import Unfinished, say
from rummy_cli.mirror.parts import Parts
from rummy_cli.mirror.subjects import named, titled
from rummy_cli.verdict import first_finding
from rummy_proof.chain.export import Unreadable
from rummy_proof.log.entries import EndEntry
from rummy_proof.tournament_audit import TournamentReport, audit_tournament


def flaw_of(
    parts: Parts, download: Download, entered: Sequence[Entered]
) -> tuple[Label, str] | None:
    """Raises `Unfinished` if nothing is found wrong, but not all could be checked."""
    file, title = download.file, titled(download.file.game)
    if difference := _difference(file, entered):
        return "NOT THE ONE ENTERED", difference
    if file.export.receipt and file.export.receipt.key not in parts.trust.keys:
        parts.trust.refresh()
    report = _audit(parts, download)
    if report.findings:
        is_missing = all(each.code == "missing_game" for each in report.findings)
        return "MISSING" if is_missing else "FAULTY", f"{title} is faulty. {first_finding(report)}"
    if any(each.entry not in file.ends for each in entered):
        return "NOT THE ONE ENTERED", f"{title} is entered at an event where it had not ended."
    if file.is_public and not all(each.is_public for each in entered):
        return "NOT THE ONE ENTERED", f"{title} is public, and is entered as private."
    if report.verdict == "unauthenticated":
        raise Unfinished(f"No trusted key signed all of the export of {named(file.game)}.")
    if any(each.verdict == "incomplete" for each in report.games):
        raise Unfinished(f"{title} has moves by bots of a newer release. Upgrade rummy.")
    if report.verdict == "incomplete":
        say(f"{title} could not be checked in full. {report.unchecked[0]}")
    return None


def _difference(file: TournamentFile, entered: Sequence[Entered]) -> str | None:
    """The export is newer than the copy of the log, so it may have later rulings too."""
    if file.export.game != file.game:
        return f"The server gives {named(file.export.game)} in place of {named(file.game)}."
    hashes = file.export.hashes
    for _, entry, _ in entered:
        if isinstance(entry, EndEntry) and hashes[entry.seq - 1 : entry.seq] != [entry.hash]:
            return (
                f"{titled(file.game)} was entered at event {entry.seq} with hash {entry.hash}. "
                "The server gives one that has no such event."
            )
    return None


def _audit(parts: Parts, download: Download) -> TournamentReport:
    name = named(download.file.game)

    def lines() -> Iterator[bytes]:
        with download.path.open("rb") as file:
            for done, line in enumerate(file):
                parts.show(f"Checking {name}: {done:,} of {download.lines - 1:,} games")
                yield line

    try:
        return audit_tournament(
            lines(),
            parts.trust.keys,
            progress=lambda share: parts.show(f"Checking {name}: {share:.0%} of its events"),
            is_cut_short=download.is_cut_short,
        )
    except Unreadable as error:
        raise Unfinished(f"{titled(download.file.game)} cannot be read: {error}.") from None
