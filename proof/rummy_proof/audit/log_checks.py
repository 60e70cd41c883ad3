"""Checks an export's proof that its game is in the public log."""

from base64 import b64decode
from collections.abc import Collection

import msgspec

from rummy_game.events import GameCreated
from rummy_proof.chain.export import Export
from rummy_proof.chain.findings import Finding
from rummy_proof.log.checkpoints import LogProof, Note
from rummy_proof.log.entries import EndEntry, as_published
from rummy_proof.log.tree import is_included


def place_in_log(export: Export, keys: Collection[str]) -> int | Finding | None:
    """The game's index in the log, or what is wrong with the proof. None if it shows nothing."""
    # The entry names the end of the chain, so a file that cannot be read that far has no place.
    if export.log is None or export.broken or not export.records:
        return None

    def flaw(what: str) -> Finding:
        return Finding(len(export.hashes), "bad_log", f"The file's proof from the log {what}.")

    try:
        claim = msgspec.convert(export.log, LogProof)
        note, path = Note.read(claim.checkpoint), [b64decode(x, validate=True) for x in claim.proof]
    except (msgspec.ValidationError, ValueError):
        return flaw("is malformed")
    if not export.has_ended:
        return flaw("cannot be for this game, which has not ended")
    signer = note.signer_among(keys)
    if not note.signatures or (note.named_among(keys) and not signer):
        return flaw("has a checkpoint whose signature is not genuine")
    if not is_included(_entry(export), claim.index, path, *note.checkpoint[1:]):
        return flaw("does not show this game at its index")
    return claim.index if signer else None


def _entry(export: Export) -> bytes:
    first, last = export.records[0].event, export.records[-1]
    is_public = isinstance(first, GameCreated) and first.visibility == "public"
    return as_published(EndEntry("game", export.game, last.seq, last.hash), is_public=is_public)
