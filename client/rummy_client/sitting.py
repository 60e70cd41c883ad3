"""Taking a seat, going back to it, and giving it up; and the host's changes to other seats."""

from rummy_client import tables
from rummy_client.api import shaped
from rummy_client.errors import ClientError, Refused
from rummy_client.history import Vouched
from rummy_client.witness import Witness


def take_up(witness: Witness) -> None:
    """From wherever an earlier run stopped. Each step is safe to repeat."""
    kept, history = witness.kept, witness.history
    if kept.stage == "left" and not kept.reveal:
        raise ClientError("The player has no seat at that table.")
    history.load()
    if kept.stage == "sitting":
        _sit(witness)
    if kept.stage != "over":
        history.fetch()
    for receipt in history.receipts:
        history.compare(receipt)
    witness.check()
    witness.view()


def leave(witness: Witness) -> None:
    """The wish is saved first, so that the record of it is never taken for a forgery."""
    kept, stage = witness.kept, witness.kept.stage
    kept.stage = "left"
    witness.save()
    try:
        witness.player.api.call("DELETE", f"{witness.history.path}/seats/me")
    except Refused as refused:
        # These are what a repeat is told, when the first reply was lost.
        if refused.code not in ("not_found", "not_seated", "game_not_playing"):
            kept.stage = stage
            witness.save()
            raise


def add_bot(witness: Witness, level: str, seat: int | None) -> None:
    if (added := witness.kept.terms.added_bots) is not None:
        added.append(level)
        witness.save()
    try:
        witness.player.api.post(f"{witness.history.path}/seats", {"bot": level, **_choice(seat)})
    except Refused:
        if added:
            added.pop()
            witness.save()
        raise


def free(witness: Witness, seat: int) -> None:
    """The wish is kept even if it is refused: a repeat can be, for what its first try did."""
    witness.kept.terms.freed.append(seat)
    witness.save()
    tables.free(witness.player.api, witness.kept.game, seat)


def _choice(seat: int | None) -> dict[str, int]:
    return {} if seat is None else {"seat": seat}


def _sit(witness: Witness) -> None:
    kept, history = witness.kept, witness.history
    body = {"invite": kept.invite, "key": kept.key, "seal": kept.seal, **_choice(kept.chosen_seat)}
    try:
        reply = witness.player.api.post(f"{history.path}/seats", body, key=kept.seal)
    except Refused as refused:
        # A run that died may have sat, longer ago than the server keeps an idempotency key.
        if refused.code == "already_seated":
            history.fetch()
        if not any(getattr(each.event, "seal", None) == kept.seal for each in history.records):
            kept.stage = "left"
            witness.save()
            raise
    else:
        history.keep(shaped(reply, Vouched))
    kept.stage = "seated"
    witness.save()
