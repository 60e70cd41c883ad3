"""What an entry of the log is about: a game or a tournament.

The mirror names each as its receipts do. So a tournament's name has a prefix, and a game's has
none. Where the mirror's tables say `game`, they hold either.
"""

from rummy_proof.log.entries import EndEntry
from rummy_proof.tournament_audit.export import STREAM_PREFIX


def is_tournament(subject: str) -> bool:
    return subject.startswith(STREAM_PREFIX)


def id_of(subject: str) -> str:
    return subject.removeprefix(STREAM_PREFIX)


def subject_of(entry: EndEntry) -> str:
    return STREAM_PREFIX + entry.id if entry.kind == "tournament" else entry.id


def entry_at(subject: str, seq: int, hash: str) -> EndEntry:
    return EndEntry("tournament" if is_tournament(subject) else "game", id_of(subject), seq, hash)


def export_path(subject: str) -> str:
    return f"/v1/{_noun(subject)}s/{id_of(subject)}/export"


def named(subject: str) -> str:
    """For the middle of a sentence."""
    return f"{_noun(subject)} {id_of(subject)}"


def titled(subject: str) -> str:
    """For the start of a sentence."""
    return f"{_noun(subject).capitalize()} {id_of(subject)}"


def _noun(subject: str) -> str:
    return "tournament" if is_tournament(subject) else "game"
