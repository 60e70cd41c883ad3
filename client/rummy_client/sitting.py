"""Taking a seat, going back to it, and giving it up; and the host's changes to other seats."""

from rummy_client.api import shaped
from rummy_client.checks.clocks import Instant
from rummy_client.checks.findings import Wrong
from rummy_client.errors import ClientError, Refused
from rummy_client.history import Vouched
from rummy_client.witness import Witness
from rummy_game.events import SeatTaken


def take_up(witness: Witness, *, is_new: bool) -> None:
    """From wherever an earlier run stopped. Each step is safe to repeat."""
    kept, history = witness.kept, witness.history
    if kept.stage == "left" and not kept.reveal:
        raise ClientError("The player has no seat at that table.")
    history.load()
    if kept.stage == "sitting":
        sent_at = Instant.now()
        seq = _sit(witness)
        if is_new and seq:
            witness.sent_at[seq] = sent_at
    if kept.stage != "over":
        history.fetch()
    for receipt in history.receipts:
        history.compare(receipt)
    witness.check()
    witness.view()


def leave(witness: Witness) -> None:
    """The wish is saved first, so that the seat is not resumed if this run dies."""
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
    witness.player.reveals.note_cancelled(kept.game)


def add_bot(witness: Witness, level: str, seat: int | None) -> None:
    history = witness.history
    history.fetch()
    known = len(history.records)
    if (added := witness.kept.terms.added_bots) is not None:
        added.append(level)
        witness.save()
    try:
        reply = witness.player.api.post(f"{history.path}/seats", {"bot": level, **_choice(seat)})
    except Refused:
        if added:
            added.pop()
            witness.save()
        raise
    history.keep(shaped(reply, Vouched))
    arrivals = [x.event for x in history.records[known:] if isinstance(x.event, SeatTaken)]
    if not any(each.bot == level and seat in (None, each.seat) for each in arrivals):
        detail = f"The server accepted the {level} bot, and the record does not seat it as asked."
        raise Wrong(known + 1, "wrong_setup", detail)


def note_freeing(witness: Witness, seat: int) -> None:
    """The wish is kept even if it is refused: a repeat can be, for what its first try did."""
    witness.kept.terms.freed.append(seat)
    witness.save()


def accept_changes(witness: Witness) -> None:
    terms = witness.kept.terms
    for change in list(terms.unknown_changes(witness.history.records, witness.kept.seal)):
        terms.accept(change)
    witness.save()


def _choice(seat: int | None) -> dict[str, int]:
    return {} if seat is None else {"seat": seat}


def _sit(witness: Witness) -> int | None:
    """Returns the `seq` of the event that seats the player."""
    kept, history = witness.kept, witness.history
    body = {"invite": kept.invite, "key": kept.key, "seal": kept.seal, **_choice(kept.chosen_seat)}
    try:
        reply = witness.player.api.post(f"{history.path}/seats", body, key=kept.seal)
    except Refused as refused:
        # An earlier try may have sat before the player was signed out.
        if refused.status == 401:
            raise
        # A run that died may have sat, longer ago than the server keeps an idempotency key.
        if refused.code == "already_seated":
            history.fetch()
        if not _seated_at(witness):
            kept.stage = "left"
            witness.save()
            raise
    else:
        history.keep(shaped(reply, Vouched))
    kept.stage = "seated"
    witness.save()
    return _seated_at(witness)


def _seated_at(witness: Witness) -> int | None:
    seal, records = witness.kept.seal, witness.history.records
    return next((each.seq for each in records if getattr(each.event, "seal", None) == seal), None)
