"""Checks an export's proof that its game or tournament is in the public log."""

from base64 import b64decode
from collections.abc import Collection
from typing import Any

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
    first, last = export.records[0].event, export.records[-1]
    is_public = isinstance(first, GameCreated) and first.visibility == "public"
    entry = EndEntry("game", export.game, last.seq, last.hash)
    return place_of(entry, export.log, keys, is_public=is_public, has_ended=export.has_ended)


def place_of(
    entry: EndEntry, proof: Any, keys: Collection[str], *, is_public: bool, has_ended: bool
) -> int | Finding | None:
    def flaw(what: str) -> Finding:
        return Finding(entry.seq, "bad_log", f"The file's proof from the log {what}.")

    try:
        claim = msgspec.convert(proof, LogProof)
        note, path = Note.read(claim.checkpoint), [b64decode(x, validate=True) for x in claim.proof]
    except (msgspec.ValidationError, ValueError):
        return flaw("is malformed")
    if not has_ended:
        return flaw(f"cannot be for this {entry.kind}, which has not ended")
    signer = note.signer_among(keys)
    if not note.signatures or (note.named_among(keys) and not signer):
        return flaw("has a checkpoint whose signature is not genuine")
    published = as_published(entry, is_public=is_public)
    if not is_included(published, claim.index, path, *note.checkpoint[1:]):
        return flaw(f"does not show this {entry.kind} at its index")
    return claim.index if signer else None
