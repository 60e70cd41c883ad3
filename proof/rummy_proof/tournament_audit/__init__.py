"""The auditor of tournaments. It reads an export and nothing else.

Each game is audited alone, in any process, and little is kept of it. The tournament is then
replayed, and compared with what was kept.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.receipts import Receipt
from rummy_proof.tournament_audit.documents import Opening, read_document
from rummy_proof.tournament_audit.gathering import TournamentAudit
from rummy_proof.tournament_audit.report import TournamentReport

__all__ = ["TournamentReport", "audit_tournament"]


def audit_tournament(
    lines: Iterable[bytes | str],
    keys: Collection[str] = (),
    receipts: Sequence[Receipt] = (),
    progress: Callable[[float], None] = lambda _: None,
    *,
    is_cut_short: bool = False,
) -> TournamentReport:
    """Check the lines of one tournament's export, trusting `keys`. Raises `Unreadable`.

    `receipts` may be for the tournament and for its games. Any others are ignored. If the
    download `is_cut_short`, a game that the lines lack is not held against the server.
    """
    texts = (x.encode(errors="surrogatepass") if isinstance(x, str) else x for x in lines)
    documents = (read_document(text, keys, receipts) for text in texts if text.strip())
    if not isinstance(first := next(documents, None), Opening):
        raise Unreadable(getattr(first, "why", "it does not begin with a tournament"))
    audit = TournamentAudit(first, is_cut_short=is_cut_short)
    for document in documents:
        if isinstance(document, Opening):
            raise Unreadable("it holds more than one tournament")
        audit.add(document)
    return audit.report(keys, receipts, progress)
