"""Checking that each game which the user holds a receipt for is in play, or is entered."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Raw

from rummy_cli.mirror import awaiting
from rummy_cli.mirror.exports import GameFile, Gone, fetch
from rummy_cli.mirror.findings import Finding, tag
from rummy_cli.mirror.folder import GAME_ID
from rummy_cli.mirror.given import Held
from rummy_cli.mirror.log_copy import LogCopy
from rummy_cli.mirror.messages import Unfinished, counted, say
from rummy_cli.mirror.parts import Parts
from rummy_cli.mirror.server import Unavailable
from rummy_cli.mirror.subjects import entry_at, id_of, is_tournament, named, titled
from rummy_proof.audit.receipt_checks import standing
from rummy_proof.chain.receipts import Receipt
from rummy_proof.log.entries import EndEntry, as_published


def check_all(parts: Parts, copy: LogCopy, held: Mapping[str, Held]) -> None:
    for done, (game, each) in enumerate(held.items()):
        parts.show(f"Checking receipts: {done:,} of {len(held):,} games")
        trusted = [x for x in each.receipts if x.key in parts.trust.keys and x.is_genuine()]
        if ignored := len(each.receipts) - len(trusted):
            count = counted(ignored, "receipt")
            parts.leave_unfinished(
                f"Ignored {count} for {named(game)}, which no trusted key signed."
            )
        try:
            if trusted and not re.match(GAME_ID, id_of(game)):
                raise Unfinished(f"The receipt for {game} is not for a game or a tournament.")
            if trusted:
                _check(parts, copy, game, Held(trusted, each.exports))
        except Unavailable:
            raise
        except Unfinished as trouble:
            parts.leave_unfinished(trouble)


def _check(parts: Parts, copy: LogCopy, game: str, held: Held) -> None:
    is_entered = any(isinstance(each.entry, EndEntry) for each in copy.about(game))
    # A ruling can add to a tournament after its end, so the kept one may be older than a receipt.
    if is_entered and not is_tournament(game) and (kept := parts.shelf.export_of(game)):
        _compare(parts, GameFile(game, kept), held.receipts)
    elif file := _fetch(parts, game):
        _compare(parts, file, held.receipts)
        _follow_up(parts, copy, file)
    elif is_entered or any(_names_a_private_entry(copy, each) for each in held.receipts):
        say(f"{titled(game)} is entered. The server does not show it, so it is not in this copy.")
    elif own := next((each for each in held.exports if _is_signed_to_its_end(parts, each)), None):
        awaiting.expect(parts, copy, own)
    else:
        raise Unfinished(
            f"The server does not show {named(game)}, and no entry matches your receipts. If "
            "it is private, give one of its players' --token. Otherwise it is gone, and a "
            "dispute or an export given as --receipt can show that."
        )


def _fetch(parts: Parts, game: str) -> GameFile | None:
    with suppress(Gone):
        return fetch(parts.server, game, with_token=parts.shelf.player is not None)
    return None


def _compare(parts: Parts, file: GameFile, receipts: Sequence[Receipt]) -> None:
    # The receipts were read before the export was fetched, so none can rightly be newer.
    export, keys = file.export._replace(is_all=True), parts.trust.keys
    if export.game != file.game:
        raise Unfinished(f"The server gives {named(export.game)} in place of {named(file.game)}.")
    if wrong := [each for each in receipts if standing(each, export, keys) == "contradicted"]:
        first = min(wrong, key=lambda each: each.seq)
        text = f"The server signed another history of {named(file.game)}, up to event {first.seq}."
        evidence = {"receipts": wrong, "export": Raw(file.text)}
        is_loss = all(parts.trust.may_have_lost_history(each.key) for each in wrong)
        name = f"receipt-{file.game}-{tag(first.hash)}"
        parts.findings.add(name, Finding("CONTRADICTED", text, evidence, is_loss))


def _follow_up(parts: Parts, copy: LogCopy, file: GameFile) -> None:
    if file.unreadable:
        raise Unfinished(file.unreadable)
    if not (file.ended_at or file.export.broken):
        say(f"{titled(file.game)} has not ended, so it has no entry yet.")
    elif not _is_signed_to_its_end(parts, file):
        raise Unfinished(
            f"The export of {named(file.game)} is broken, or no trusted key signed it."
        )
    else:
        awaiting.expect(parts, copy, file)
        if not file.is_public and parts.shelf.player:
            parts.shelf.add_own(file.game)


def _is_signed_to_its_end(parts: Parts, file: GameFile) -> bool:
    receipt, export = file.export.receipt, file.export
    return (
        receipt is not None
        and file.ended_at is not None
        and receipt.seq == file.head.seq
        and standing(receipt, export, parts.trust.keys) == "confirmed"
    )


def _names_a_private_entry(copy: LogCopy, receipt: Receipt) -> bool:
    """The receipt for a game's last event has all that its entry is made of."""
    entry = entry_at(receipt.game, receipt.seq, receipt.hash)
    return copy.has(as_published(entry, is_public=False))
